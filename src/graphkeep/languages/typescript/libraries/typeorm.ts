// The entities that TypeORM's repositories, managers and query builders give.

export declare class SelectQueryBuilder<T> {
  select(): this;
  addSelect(): this;
  where(): this;
  andWhere(): this;
  orWhere(): this;
  innerJoin(): this;
  leftJoin(): this;
  innerJoinAndSelect(): this;
  leftJoinAndSelect(): this;
  orderBy(): this;
  addOrderBy(): this;
  skip(): this;
  take(): this;
  limit(): this;
  offset(): this;
  getOne(): Promise<T>;
  getOneOrFail(): Promise<T>;
  getMany(): Promise<Array<T>>;
  getManyAndCount(): Promise<[Array<T>, number]>;
}

export declare class Repository<T> {
  manager: EntityManager;
  create(values: T): T;
  save<U>(entity: U): Promise<T & U>;
  insert(values: T): any;
  update(criteria: any, values: T): any;
  find(): Promise<Array<T>>;
  findBy(): Promise<Array<T>>;
  findAndCount(): Promise<[Array<T>, number]>;
  findOne(): Promise<T>;
  findOneBy(): Promise<T>;
  findOneOrFail(): Promise<T>;
  findOneByOrFail(): Promise<T>;
  createQueryBuilder(): SelectQueryBuilder<T>;
}

export declare class EntityManager {
  manager: EntityManager;
  getRepository<T>(entity: new () => T): Repository<T>;
  create<T>(entity: new () => T): T;
  find<T>(entity: new () => T): Promise<Array<T>>;
  findBy<T>(entity: new () => T): Promise<Array<T>>;
  findOne<T>(entity: new () => T): Promise<T>;
  findOneBy<T>(entity: new () => T): Promise<T>;
  findOneOrFail<T>(entity: new () => T): Promise<T>;
  createQueryBuilder<T>(entity: new () => T): SelectQueryBuilder<T>;
  transaction<T>(work: (manager: EntityManager) => Promise<T>): Promise<T>;
}

export declare class BaseEntity {
  static create(): this;
  static find(): Promise<Array<this>>;
  static findBy(): Promise<Array<this>>;
  static findOne(): Promise<this>;
  static findOneBy(): Promise<this>;
  static findOneOrFail(): Promise<this>;
  save(): Promise<this>;
}

export declare function getRepository<T>(entity: new () => T): Repository<T>;
export { EntityManager as DataSource };
