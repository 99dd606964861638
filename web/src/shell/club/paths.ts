export const CLUB_PATH = "/club";
export const ACCOUNT_PATH = "/club/account";

export const memberPath = (id: string): string => `/club/member?id=${id}`;
export const tournamentPath = (id: string): string => `/club/tournament?id=${id}`;
