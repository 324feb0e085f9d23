// What Inversify's container gives for a class, or for a type argument.

export declare class Container {
  get<T>(token: new () => T): T;
  getAll<T>(token: new () => T): Array<T>;
  getAsync<T>(token: new () => T): Promise<T>;
  resolve<T>(type: new () => T): T;
  createChild(): Container;
}
