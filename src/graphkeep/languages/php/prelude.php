<?php
// What Laravel and Doctrine do with the project's values. A method that is missing here is simply the library's own.
// `$to_each`, `$to_refine` and `$to_chunk` are what a closure is given: see `results.py`.

/** @template T */
class Collection {
    /** @var T */
    public $to_each;

    function find() { return $this->to_each; }
    function first() { return $this->to_each; }
    function firstOrFail() { return $this->to_each; }
    function firstWhere() { return $this->to_each; }
    function get() { return $this->to_each; }
    function last() { return $this->to_each; }
    function pop() { return $this->to_each; }
    function pull() { return $this->to_each; }
    function shift() { return $this->to_each; }
    function sole() { return $this->to_each; }
    function all() { return [$this->to_each]; }
    function concat() { return $this; }
    function diff() { return $this; }
    function each() { return $this; }
    function except() { return $this; }
    function filter() { return $this; }
    function getCollection() { return $this; }
    function keyBy() { return $this; }
    function load() { return $this; }
    function loadMissing() { return $this; }
    function merge() { return $this; }
    function only() { return $this; }
    function push() { return $this; }
    function reject() { return $this; }
    function reverse() { return $this; }
    function shuffle() { return $this; }
    function skip() { return $this; }
    function slice() { return $this; }
    function sort() { return $this; }
    function sortBy() { return $this; }
    function sortByDesc() { return $this; }
    function take() { return $this; }
    function unique() { return $this; }
    function values() { return $this; }
    function where() { return $this; }
    function whereIn() { return $this; }
    function whereNotIn() { return $this; }
    function whereNotNull() { return $this; }
    function whereNull() { return $this; }
}

/**
 * A model passes these on to a new query.
 * @template T
 */
class Querying {
    /** @var T */
    public $to_each;
    /** @var EloquentQuery<T> */
    public $to_refine;
    /** @var Collection<T> */
    public $to_chunk;

    function create() { return $this->to_each; }
    function createOrFirst() { return $this->to_each; }
    function find() { return $this->to_each; }
    function findOrFail() { return $this->to_each; }
    function findOrNew() { return $this->to_each; }
    function first() { return $this->to_each; }
    function firstOrCreate() { return $this->to_each; }
    function firstOrFail() { return $this->to_each; }
    function firstOrNew() { return $this->to_each; }
    function firstWhere() { return $this->to_each; }
    function forceCreate() { return $this->to_each; }
    function make() { return $this->to_each; }
    function sole() { return $this->to_each; }
    function updateOrCreate() { return $this->to_each; }
    function cursor() { return $this->to_chunk; }
    function findMany() { return $this->to_chunk; }
    function get() { return $this->to_chunk; }
    function lazy() { return $this->to_chunk; }
    function paginate() { return $this->to_chunk; }
    function simplePaginate() { return $this->to_chunk; }
}

/** @extends Querying<static> */
class Model extends Querying {
    /** @return EloquentFactory<static> */
    function factory() {}
    function all() { return $this->to_chunk; }
    function fill() { return $this; }
    function forceFill() { return $this; }
    function fresh() { return $this; }
    function load() { return $this; }
    function loadMissing() { return $this; }
    function newInstance() { return $this; }
    function refresh() { return $this; }
    function replicate() { return $this; }
    function doesntHave() { return $this->to_refine; }
    function has() { return $this->to_refine; }
    function inRandomOrder() { return $this->to_refine; }
    function latest() { return $this->to_refine; }
    function limit() { return $this->to_refine; }
    function newQuery() { return $this->to_refine; }
    function oldest() { return $this->to_refine; }
    function onlyTrashed() { return $this->to_refine; }
    function orderBy() { return $this->to_refine; }
    function orderByDesc() { return $this->to_refine; }
    function query() { return $this->to_refine; }
    function scopes() { return $this->to_refine; }
    function select() { return $this->to_refine; }
    function take() { return $this->to_refine; }
    function when() { return $this->to_refine; }
    function where() { return $this->to_refine; }
    function whereBetween() { return $this->to_refine; }
    function whereDate() { return $this->to_refine; }
    function whereDoesntHave() { return $this->to_refine; }
    function whereHas() { return $this->to_refine; }
    function whereIn() { return $this->to_refine; }
    function whereKey() { return $this->to_refine; }
    function whereNotIn() { return $this->to_refine; }
    function whereNotNull() { return $this->to_refine; }
    function whereNull() { return $this->to_refine; }
    function whereRaw() { return $this->to_refine; }
    function with() { return $this->to_refine; }
    function withCount() { return $this->to_refine; }
    function withTrashed() { return $this->to_refine; }
    function withoutGlobalScope() { return $this->to_refine; }
    function withoutGlobalScopes() { return $this->to_refine; }
}

/**
 * A relation too. Most of its methods, and the model's scopes, give the query again.
 * @template T
 * @extends Querying<T>
 */
class EloquentQuery extends Querying {
    /** @var T */
    public $queried__;

    function any__() { return $this; }
    function getModel() { return $this->to_each; }
    function getRelated() { return $this->to_each; }
    function save() { return $this->to_each; }
    function createMany() { return $this->to_chunk; }
    function cursorPaginate() { return $this->to_chunk; }
    function lazyById() { return $this->to_chunk; }
    function associate() {}
    function dissociate() {}
    function findOr() {}
    function firstOr() {}
    function getParent() {}
    function getQuery() {}
    function getResults() {}
    function pluck() {}
    function toBase() {}
    function value() {}
}

/** @template T */
class EloquentFactory {
    /** @return T */
    function create() {}
    function createOne() { return $this->create(); }
    function createQuietly() { return $this->create(); }
    function make() { return $this->create(); }
    function makeOne() { return $this->create(); }
    /** @return Collection<T> */
    function createMany() {}
    function afterCreating() { return $this; }
    function afterMaking() { return $this; }
    function count() { return $this; }
    function for() { return $this; }
    function has() { return $this; }
    function hasAttached() { return $this; }
    function new() { return $this; }
    function recycle() { return $this; }
    function sequence() { return $this; }
    function state() { return $this; }
    function times() { return $this; }
}

/** @template T */
class DoctrineRepository {
    /** @return T */
    function find() {}
    function findOneBy() { return $this->find(); }
    function findAll() { return [$this->find()]; }
    function findBy() { return [$this->find()]; }
}
