// What NestJS's container gives for a class.

export declare class ModuleRef {
  get<T>(token: new () => T): T;
  resolve<T>(token: new () => T): Promise<T>;
  create<T>(type: new () => T): Promise<T>;
  select(): ModuleRef;
  createNestApplication(): ModuleRef;
}

declare class Override {
  useValue(): TestingModuleBuilder;
  useClass(): TestingModuleBuilder;
  useFactory(): TestingModuleBuilder;
}

export declare class TestingModuleBuilder {
  overrideProvider(): Override;
  overrideGuard(): Override;
  useMocker(): TestingModuleBuilder;
  compile(): Promise<ModuleRef>;
}

export declare class Test {
  static createTestingModule(): TestingModuleBuilder;
}

export declare class NestFactory {
  static create(): Promise<ModuleRef>;
  static createApplicationContext(): Promise<ModuleRef>;
}

export type TestingModule = ModuleRef;
export type INestApplication = ModuleRef;
export type INestApplicationContext = ModuleRef;
