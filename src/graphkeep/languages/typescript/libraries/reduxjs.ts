// What Redux Toolkit does with the project's values. A reducer stands for its state: see `library_calls/redux.py`.

export declare class PayloadAction<T> {
  payload: T;
}

export declare function combineReducers<T>(reducers: T): T;
export declare function createReducer<T>(initial: T): T;
