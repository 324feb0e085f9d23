// What the built-in containers do with the values that pass through them.
// A member that is missing here is simply the library's own.

export declare class Array<T> {
  element__: T;
  item__: T;
  static from<U>(items: Array<U>): Array<U>;
  static from<U>(items: any, change: (item: any) => U): Array<U>;
  at(): T;
  pop(): T;
  shift(): T;
  find(test: (item: T) => boolean): T;
  findLast(test: (item: T) => boolean): T;
  findIndex(test: (item: T) => boolean): number;
  some(test: (item: T) => boolean): boolean;
  every(test: (item: T) => boolean): boolean;
  forEach(visit: (item: T) => void): void;
  filter(test: (item: T) => boolean): Array<T>;
  sort(compare: (a: T, b: T) => number): Array<T>;
  toSorted(compare: (a: T, b: T) => number): Array<T>;
  map<U>(change: (item: T) => U): Array<U>;
  flatMap<U>(change: (item: T) => Array<U>): Array<U>;
  reduce(fold: (total: any, item: T) => any): any;
  slice(): Array<T>;
  splice(): Array<T>;
  concat(): Array<T>;
  reverse(): Array<T>;
  values(): Array<T>;
  entries(): Array<[number, T]>;
  join(): string;
}

export declare class Set<T> extends Array<T> {
  constructor(items: Array<T>);
}

export declare class Map<K, V> {
  element__: [K, V];
  get(): V;
  keys(): Array<K>;
  values(): Array<V>;
  entries(): Array<[K, V]>;
  forEach(visit: (value: V, key: K) => void): void;
}

export declare class Promise<T> {
  awaited__: T;
  static resolve<U>(value: Promise<U> | U): Promise<U>;
  then<U>(next: (value: T) => Promise<U> | U): Promise<U>;
  catch(): Promise<T>;
  finally(): Promise<T>;
}

// Vue's refs and macros, and Svelte's stores and runes.
export declare class Ref<T> {
  pointee__: T;
  value: T;
}
export type ShallowRef<T> = Ref<T>;
export type ComputedRef<T> = Ref<T>;
export declare function ref<T>(value: T): Ref<T>;
export declare function shallowRef<T>(value: T): Ref<T>;
export declare function computed<T>(getter: () => T): Ref<T>;
export declare function reactive<T>(value: T): T;
export declare function toRefs<T>(value: T): T;
export declare function storeToRefs<T>(store: T): T;
export declare class InjectionKey<T> {}
export declare function inject<T>(key: InjectionKey<T>): T;
export declare function defineProps<T>(): T;
export declare function withDefaults<T>(props: T): T;
export declare function defineEmits(): Function;
export declare function defineExpose(): void;
export declare function defineOptions(): void;
export declare function defineModel<T>(): Ref<T>;
export declare function defineStore<T>(id: string, setup: () => T): () => T;
export declare class Readable<T> {
  subscribe(run: (value: T) => void): Function;
  update(change: (value: T) => T): void;
}
export type Writable<T> = Readable<T>;
export declare function getContext<T>(): T;
export declare function writable<T>(value: T): Readable<T>;
export declare function readable<T>(value: T): Readable<T>;
export declare function $state<T>(value: T): T;
export declare function $derived<T>(value: T): T;
export declare function $bindable<T>(value: T): T;
export declare function $props(): any;
export declare function $effect(): void;
export declare function $inspect(): void;

export declare class WeakRef<T> {
  constructor(target: T);
  deref(): T;
}

export interface Record<K, V> {
  item__: V;
  any__: V;
}

export declare class Object {
  static freeze<U>(value: U): U;
  static assign<U, V>(target: U, source: V): U | V;
  static keys(): Array<string>;
  static values<V>(record: Record<string, V>): Array<V>;
  static entries<V>(record: Record<string, V>): Array<[string, V]>;
  any__: any;
}

export type ReadonlyArray<T> = Array<T>;
export type ArrayLike<T> = Array<T>;
export type Iterable<T> = Array<T>;
export type IterableIterator<T> = Array<T>;
export type AsyncIterable<T> = Array<T>;
export type Generator<T> = Array<T>;
export type AsyncGenerator<T> = Array<T>;
export type ReadonlySet<T> = Array<T>;
export type ReadonlyMap<K, V> = Map<K, V>;
export declare class WeakMap<K, V> extends Map<K, V> {}
export declare class WeakSet<T> extends Array<T> {}
export type PromiseLike<T> = Promise<T>;
export type Partial<T> = T;
export type Required<T> = T;
export type Readonly<T> = T;
export type NonNullable<T> = T;
export type Pick<T, K> = T;
export type Omit<T, K> = T;
export type Exclude<T, U> = T;
export type Extract<T, U> = T;
