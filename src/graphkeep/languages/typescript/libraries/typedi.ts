// What TypeDI's container gives for a class or a token.

export interface Token<T> {
  (): T;
}

export declare class Container {
  static get<T>(token: new () => T): T;
  static getMany<T>(token: new () => T): Array<T>;
  static of(): Container;
}

export { Container as default, Container as ContainerInstance };
