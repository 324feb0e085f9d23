// What tsyringe's container gives for a class.

export declare class DependencyContainer {
  resolve<T>(token: new () => T): T;
  resolveAll<T>(token: new () => T): Array<T>;
  createChildContainer(): DependencyContainer;
}

export declare const container: DependencyContainer;
