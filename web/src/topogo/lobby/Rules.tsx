export function Rules() {
  return (
    <div class="tg-rules">
      <figure>
        <svg viewBox="0 0 150 104" role="img" aria-label="Two long Pairs side by side form a cycle">
          <path class="red" d="M14 30L136 24M16 68L134 62" />
          <path d="M14 30L16 68M136 24L134 62" />
          <path class="stones" d="M14 30h0M136 24h0M16 68h0M134 62h0" />
          <text x="75" y="17">
            Red 41
          </text>
          <text x="75" y="84">
            Red 39
          </text>
          <text x="75" y="50">
            Black 38 + 38
          </text>
          <text x="75" y="101" font-weight="700">
            80 &gt; 76: both collapse
          </text>
        </svg>
      </figure>
      <div>
        <p>
          Send <b>Pairs</b> of stones from your Start to the Nodes. With Weight, a Pair earns its
          Node's value. <b>Whoever earns most wins.</b>
        </p>
        <p>
          A Pair's Red Edge counts a third of its length, and the Black gap between any two stones
          counts in full. <b>A loop with more Red than Black collapses</b>, whoever owns it.
        </p>
        <p>So keep your Pairs about 39° apart, and raid with cheap ones.</p>
        <small>TopoGo is by Adam Getchell, for Orion's Arm.</small>
      </div>
    </div>
  );
}
