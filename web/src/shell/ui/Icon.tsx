const PATHS = {
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  west: "M19 12H5m6-6l-6 6 6 6",
  east: "M5 12h14m-6-6l6 6-6 6",
  north: "M12 19V5m-6 6l6-6 6 6",
  south: "M12 5v14m-6-6l6 6 6-6",
  centre: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12M12 2v4m0 12v4M2 12h4m12 0h4M12 12h.01",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  again: "M4 11V7h15m-3-4l4 4-4 4m4 2v4H5m3 4l-4-4 4-4",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  import: "M12 3v12m-4-4l4 4 4-4M5 15v5h14v-5",
  help: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20M9 9.5a3 3 0 1 1 4.5 2.5c-1 .6-1.5 1-1.5 2m0 3.5h.01",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18v18M14 4v16M16 5v14M18 6v12M19.5 9v6",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21c0-8 16-8 16 0",
  people:
    "M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2 20c0-7 14-7 14 0M16 5c4 1 4 6 0 7m3 3c2 1 3 3 3 5",
  play: "M7 4l13 8-13 8z",
  pause: "M7 5v14h2V5zM15 5v14h2V5z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  check: "M5 13l4.5 4.5L19 7",
  alert: "M12 3L2 20h20zM12 10v4m0 3h.01",
  hidden: "M3 9c4 7 14 7 18 0M6 12.5L4 16m8-1.5V18m6-5.5l2 3.5",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5L21 21",
  graph: "M4 4v16h16M8 15l4-6 3 3 5-7",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  bulb: "M9 18v-3a6.5 6.5 0 1 1 6 0v3zM10 21.5h4",
  book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  link: "M10 14l4-4M11 6l1-1a5 5 0 0 1 7 7l-1 1m-5 5l-1 1a5 5 0 0 1-7-7l1-1",
  equal: "M5 9h14M5 15h14",
  bell: "M6 17v-6a6 6 0 0 1 12 0v6l2 2H4zM10 21.5h4",
  bot: "M4 8h16v12H4zM12 8V4M9 13v2m6-2v2",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
