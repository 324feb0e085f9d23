// The documents that a Mongoose model with a type gives.

export declare class Query<T> {
  awaited__: T;
  where(): this;
  select(): this;
  populate(): this;
  sort(): this;
  skip(): this;
  limit(): this;
  lean(): this;
  orFail(): this;
  exec(): Promise<T>;
}

export interface Model<T> {
  new (): T;
  create(): Promise<T>;
  find(): Query<Array<T>>;
  findOne(): Query<T>;
  findById(): Query<T>;
  findOneAndUpdate(): Query<T>;
  findByIdAndUpdate(): Query<T>;
}

export type HydratedDocument<T> = T;
export declare function model<T, Statics = never>(): Model<T> & Statics;
