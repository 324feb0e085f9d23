// The rows that a class which extends Sequelize's `Model` gives.

export declare class Model {
  static build(): this;
  static create(): Promise<this>;
  static findOne(): Promise<this>;
  static findByPk(): Promise<this>;
  static findAll(): Promise<Array<this>>;
  static bulkCreate(): Promise<Array<this>>;
  static findOrCreate(): Promise<[this, boolean]>;
  static scope(): this;
  save(): Promise<this>;
  reload(): Promise<this>;
}
