declare var graphkeepParts:
  { space?: typeof import("./space").createSpace; syntax?: typeof import("./syntax").highlight } | undefined;
