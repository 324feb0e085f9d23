// What React's hooks and contexts do with the project's values.

export declare class Context<T> {
  Provider(props: { value: T }): any;
}

export declare class RefObject<T> {
  current: T;
}
export type MutableRefObject<T> = RefObject<T>;

export declare function createContext<T>(initial: T): Context<T>;
export declare function useContext<T>(context: Context<T>): T;
export declare function use<T>(source: Context<T> | Promise<T>): T;
export declare function useState<T>(initial: (() => T) | T): [T, Function];
export declare function useRef<T>(initial: T): RefObject<T>;
export declare function useMemo<T>(make: () => T): T;
