// The state that React Redux gives a selector.

export interface TypedUseSelectorHook<State> {
  <U>(selector: (state: State) => U): U;
  withTypes<Given>(): TypedUseSelectorHook<Given>;
}
export declare const useSelector: TypedUseSelectorHook<any>;
