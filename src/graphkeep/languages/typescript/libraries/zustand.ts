// What Zustand does with a store's state.

export interface SetState<T> {
  (next: T | ((state: T) => T)): void;
}

export declare class StoreApi<T> {
  getState(): T;
  getInitialState(): T;
  setState(next: T | ((state: T) => T)): void;
  subscribe(listener: (state: T, previous: T) => void): Function;
}

interface Hook<T> {
  (): T;
  <U>(selector: (state: T) => U): U;
}

interface BoundStore<T> extends StoreApi<T>, Hook<T> {}

export type UseBoundStore<Api> = Api;
// A slice makes a part `U` of the state `T`.
export type StateCreator<T, In, Out, U = never> = (set: SetState<T>, get: () => T, api: StoreApi<T>) => T & U;
type Initializer<T> = (set: SetState<T>, get: () => T, api: StoreApi<T>) => T;

export declare function create<T>(): (initializer: Initializer<T>) => BoundStore<T>;
export declare function create<T>(initializer: Initializer<T>): BoundStore<T>;
export declare function useStore<T>(store: StoreApi<T>): T;
export declare function useStore<T, U>(store: StoreApi<T>, selector: (state: T) => U): U;
export declare function useShallow<T, U>(selector: (state: T) => U): (state: T) => U;
export declare function combine<T, U>(state: T, initializer: (set: any) => U): () => T & U;
export declare function persist<T>(initializer: Initializer<T>): Initializer<T>;

export { create as default, create as createStore, create as createWithEqualityFn };
export { persist as devtools, persist as immer, persist as subscribeWithSelector };
