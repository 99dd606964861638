import type { ListedTournament, Pairing } from "../../api/types";
import { count, dotted } from "../text";

export const systemText = ({ system, rounds, both_seats }: ListedTournament): string =>
  dotted(
    system === "swiss" ? `Swiss, ${count(rounds ?? 0, "round")}` : "Round robin",
    both_seats && "both seats",
  );

export const stageText = ({ status, round }: ListedTournament): string =>
  ({ open: "Open for entries", running: `Round ${round || 1}`, finished: "Finished" })[status];

export const resultText = (result: NonNullable<Pairing["result"]>): string =>
  result.replaceAll("1/2", "½").replace("-", "–");
