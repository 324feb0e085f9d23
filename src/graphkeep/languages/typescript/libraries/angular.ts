// What Angular's injectors and test bed give for a class or a token. For `inject`, see `views/angular_values.py`.

export declare class Injector {
  get<T>(token: new () => T): T;
}
export type EnvironmentInjector = Injector;

export declare class ComponentFixture<T> {
  componentInstance: T;
}

export declare class TestBed {
  static inject<T>(token: new () => T): T;
  static get<T>(token: new () => T): T;
  static createComponent<T>(component: new () => T): ComponentFixture<T>;
}
