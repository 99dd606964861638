import { capital, dotted, listed } from "../../shell/text";
import { Toggle } from "../../shell/ui";
import { useOrdering } from "../context";
import { featuresOf } from "../features";
import { type Selected, type Subject, selectedPiece, siteOf } from "../orders/plan";
import type { End } from "../position";
import {
  activityText,
  amount,
  exactly,
  nameInSentence,
  ownedName,
  siteName,
  weightsText,
  whose,
} from "../text";
import { forecastLoss, holdersAt, piecesAt, storesAt, targetOf } from "../timeline";
import { LossWarning } from "./OrderPreview";

/** What is selected, and how it stands. */
export function SubjectHead({ subject }: { subject: Subject }) {
  const { state, orders } = useOrdering();
  const [site, piece] = [siteOf(state, subject), selectedPiece(subject)];
  if (subject.kind === "hint") return <h2>Hint</h2>;
  if (piece) return <PieceHead selected={piece} />;
  if (site === undefined) return <h2>{capital(whose(state, orders.side))} side</h2>;
  const { nodes, sides } = state.ruleset;
  const stores = (state.position.stores ?? []).filter(({ node }) => node === site);
  const pile = storesAt(state, state.time).find(({ node, side }) => node === site && side === null);
  const holders = holdersAt(state, state.time)[site] ?? [];
  const facts = [
    `Value ${exactly(nodes[site]?.value ?? sides[site - nodes.length]?.income ?? 0)}`,
    ...stores.map((store) => `${whose(state, store.side)} store has ${amount(store.amount)}`),
    holders.length > stores.length &&
      `held by ${listed(holders.map((s) => nameInSentence(state, s)))}`,
    holders.length === 0 &&
      site < nodes.length &&
      `not held${pile ? `, ${amount(pile.amount)} piled up` : ""}`,
  ];
  return (
    <header>
      <h2 class="clipped">{capital(siteName(state, site))}</h2>
      <small>{dotted(...facts)}</small>
    </header>
  );
}

function PieceHead({ selected }: { selected: Selected }) {
  const { state, orders } = useOrdering();
  const { side, number, end } = selected;
  const piece = piecesAt(state, state.time, true).find(
    (u) => u.side === side && u.number === number,
  );
  const turnTo = (to: End) => () => orders.replan({ subject: targetOf({ side, number }, to) });
  const loss = side === orders.side && forecastLoss(state, side, number);
  return (
    <header>
      <div class="row">
        <h2 class="clipped">{capital(ownedName(state, [side, number]))}</h2>
        {end && featuresOf(state.ruleset).heavyStones && (
          <div class="tg-points">
            <Toggle on={end === "travel"} onClick={turnTo("travel")}>
              Travel stone
            </Toggle>
            <Toggle on={end === "home"} onClick={turnTo("home")}>
              Home
            </Toggle>
          </div>
        )}
      </div>
      {piece && (
        <small>
          {capital(weightsText(state, piece))} · {activityText(state, piece, true)}
        </small>
      )}
      {loss && <LossWarning loss={loss} />}
    </header>
  );
}
