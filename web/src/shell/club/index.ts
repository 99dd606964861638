import type { Loader, PageProps } from "../registry";

export const CLUB_PAGES: Record<string, Loader<PageProps>> = {
  "/club": async () => (await import("./ClubPage")).ClubPage,
  "/club/account": async () => (await import("./AccountPage")).AccountPage,
  "/club/member": async () => (await import("./MemberPage")).MemberPage,
  "/club/tournament": async () => (await import("./TournamentPage")).TournamentPage,
};
