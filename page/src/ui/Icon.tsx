const FUNCTION = "M11.5 2.75c-2-.5-3 .5-3.25 2.25L7.4 11c-.25 1.75-1.15 2.75-3.15 2.25M5.25 6.75h6";
const TYPE = "M8 1.75 13.5 4.75v6.5L8 14.25l-5.5-3v-6.5zM2.75 5 8 8l5.25-3M8 8v6";
const VALUE = "M5 3H3v10h2M11 3h2v10h-2M6.25 6l3.5 4M9.75 6l-3.5 4";

const SHAPES: Record<string, string> = {
  folder: "M1.75 4a1 1 0 0 1 1-1H6l1.5 1.75h5.75a1 1 0 0 1 1 1V12a1 1 0 0 1-1 1H2.75a1 1 0 0 1-1-1z",
  files: "M5.5 1.75h4.75l3 3v7H5.5zM2.75 4.5v9.75h7.75",
  file: "M3.5 1.75h5.75l3.25 3.25v9.25h-9zM9 2v3.25h3.25",
  function: FUNCTION,
  method: FUNCTION,
  constructor: FUNCTION,
  class: TYPE,
  struct: TYPE,
  interface: TYPE,
  type: TYPE,
  enum: TYPE,
  module: TYPE,
  impact: "M9 1.75 3.25 9h4.25L7 14.25 12.75 7H8.5z",
  step: "m2.75 13.25.75-3L11 2.75 13.25 5l-7.5 7.5z",
  command: "m3 4.5 3.5 3.5L3 11.5M8.5 12H13",
  debt: "M8 1.75 13 3.5v4c0 3-2 5.5-5 6.75-3-1.25-5-3.75-5-6.75v-4z",
  review:
    "M1.5 8C3 5 5.25 3.75 8 3.75S13 5 14.5 8C13 11 10.75 12.25 8 12.25S3 11 1.5 8zM9.75 8a1.75 1.75 0 1 1-3.5 0 1.75 1.75 0 0 1 3.5 0z",
  human: "M10.5 5a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0zM3 13.75c.5-2.5 2.25-3.75 5-3.75s4.5 1.25 5 3.75",
  parallel: "M8 2v5M3.5 14V9.5A2.5 2.5 0 0 1 6 7h4a2.5 2.5 0 0 1 2.5 2.5V14",
  end: "M4 14V2.5h8.5L10.75 5.5l1.75 3H4",
  into: "m6 4 4 4-4 4",
  close: "m4 4 8 8M12 4l-8 8",
  search: "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0zM10.5 10.5l3.25 3.25",
  plus: "M3.5 8h9M8 3.5v9",
  minus: "M3.5 8h9",
  fit: "M2.75 6V2.75H6M10 2.75h3.25V6M13.25 10v3.25H10M6 13.25H2.75V10",
  alert: "M8 2.25 14.25 13H1.75zM8 6.5v3M8 11.25v.01",
  check: "m3 8.5 3.25 3.25L13 4.5",
  chart: "M2.5 2.5v11h11M5.75 11V8M8.75 11V5M11.75 11V7",
  moon: "M13.5 9.5A5.75 5.75 0 1 1 6.5 2.5a5 5 0 0 0 7 7z",
  sun: "M10.75 8a2.75 2.75 0 1 1-5.5 0 2.75 2.75 0 0 1 5.5 0zM8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7",
  logo: "M9.75 3.5a1.75 1.75 0 1 1-3.5 0 1.75 1.75 0 0 1 3.5 0zM5 12.25a1.75 1.75 0 1 1-3.5 0 1.75 1.75 0 0 1 3.5 0zM14.5 12.25a1.75 1.75 0 1 1-3.5 0 1.75 1.75 0 0 1 3.5 0zM7.1 5.1 4.1 10.7M8.9 5.1l3 5.6M5 12.25h6",
};

export function Icon({ name }: { name: string }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={SHAPES[name] ?? VALUE} />
    </svg>
  );
}
