// tRPC. A router is the table of its procedures, and a client is the router whose type it is given.

declare class Query<T> {
  data: T;
  mutateAsync(): Promise<T>;
}

interface Procedure<T> {
  (): Promise<T>;
  query(): Promise<T>;
  mutate(): Promise<T>;
  fetch(): Promise<T>;
  useQuery(): Query<T>;
  useMutation(): Query<T>;
  useSuspenseQuery(): [T, Query<T>];
}

declare class Options<Context> {
  ctx: Context;
  input: any;
}

declare class Builder<Context> {
  input(): Builder<Context>;
  output(): Builder<Context>;
  meta(): Builder<Context>;
  concat(): Builder<Context>;
  use(middleware: (options: Options<Context>) => any): Builder<Context>;
  query<T>(resolver: (options: Options<Context>) => Promise<T> | T): Procedure<T>;
  mutation<T>(resolver: (options: Options<Context>) => Promise<T> | T): Procedure<T>;
  subscription<T>(resolver: (options: Options<Context>) => T): Procedure<T>;
}

declare class Router<Routes> {
  createCaller(): Routes;
  useUtils(): Routes;
  useContext(): Routes;
}

declare class Root<Context> {
  procedure: Builder<Context>;
  context<Given>(): Root<Given>;
  meta(): Root<Context>;
  create(): Root<Context>;
  middleware(run: (options: Options<Context>) => any): any;
  router<Routes>(routes: Routes): Routes & Router<Routes>;
  mergeRouters<A, B = never, C = never, D = never>(a: A, b: B, c: C, d: D): A & B & C & D;
  createCallerFactory<Routes>(router: Routes): () => Routes;
}

export declare const initTRPC: Root<any>;
export declare function createTRPCClient<Routes>(): Routes;
export declare function createTRPCContext<Routes>(): { useTRPC: () => Routes; useTRPCClient: () => Routes };
export declare function createHydrationHelpers<Routes>(): { trpc: Routes };

export { createTRPCClient as createTRPCProxyClient, createTRPCClient as createTRPCOptionsProxy };
export { createTRPCClient as createTRPCReact, createTRPCClient as createTRPCNext };
export { createTRPCClient as createServerSideHelpers };
