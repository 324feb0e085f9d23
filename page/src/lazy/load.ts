/** The large libraries are scripts of their own, loaded when first needed. An export has run them already. */

import { useEffect, useState } from "preact/hooks";
import { Failure } from "../data/types";

export type LazyParts = NonNullable<typeof globalThis.graphkeepParts>;

export function useLazy<Name extends keyof LazyParts>(name: Name): { part?: LazyParts[Name]; failure?: Failure } {
  const [outcome, setOutcome] = useState<{ failure?: Failure }>({});
  const part = globalThis.graphkeepParts?.[name];
  useEffect(() => {
    if (part) return;
    import(new URL(`${name}.js`, location.href).href).then(
      () => setOutcome({}),
      () => setOutcome({ failure: new Failure("This part of the page could not be loaded.") }),
    );
  }, []);
  return { part, ...outcome };
}
