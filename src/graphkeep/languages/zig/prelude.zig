// What the standard library's containers and allocators do with the values that pass through them.
// A member that is missing here is simply the library's own.

fn Slice(comptime T: type) type {
    return struct { element__: T, ptr: []T, len: usize };
}

const mem = struct {
    const Allocator = struct {
        fn create(self: Self, comptime T: type) T {}
        fn alloc(self: Self, comptime T: type) []T {}
        fn dupe(self: Self, comptime T: type) []T {}
    };
    fn zeroes(comptime T: type) T {}
};

const testing = struct {
    const allocator: mem.Allocator = undefined;
};

const heap = struct {
    const page_allocator: mem.Allocator = undefined;
    const c_allocator: mem.Allocator = undefined;
    const smp_allocator: mem.Allocator = undefined;
    const ArenaAllocator = struct {
        fn init() @This() {}
        fn allocator() mem.Allocator {}
    };
    const FixedBufferAllocator = ArenaAllocator;
    const GeneralPurposeAllocator = ArenaAllocator;
    const DebugAllocator = ArenaAllocator;
    fn MemoryPool(comptime T: type) type {
        return struct {
            fn init() @This() {}
            fn create() T {}
        };
    }
};

fn ArrayList(comptime T: type) type {
    return struct {
        items: []T,
        empty: @This(),
        fn init() @This() {}
        fn initCapacity() @This() {}
        fn clone() @This() {}
        fn addOne() T {}
        fn addOneAssumeCapacity() T {}
        fn pop() T {}
        fn popOrNull() T {}
        fn getLast() T {}
        fn getLastOrNull() T {}
        fn orderedRemove() T {}
        fn swapRemove() T {}
        fn toOwnedSlice() []T {}
    };
}
const ArrayListUnmanaged = ArrayList;

fn Entry(comptime K: type, comptime V: type) type {
    return struct { key: K, value: V, key_ptr: K, value_ptr: V, found_existing: bool };
}

fn Iterator(comptime T: type) type {
    return struct {
        fn next() T {}
    };
}

fn HashMap(comptime K: type, comptime V: type) type {
    return struct {
        empty: @This(),
        fn init() @This() {}
        fn get() V {}
        fn getPtr() V {}
        fn getEntry() Entry(K, V) {}
        fn getOrPut() Entry(K, V) {}
        fn fetchRemove() Entry(K, V) {}
        fn keys() []K {}
        fn values() []V {}
        fn iterator() Iterator(Entry(K, V)) {}
        fn keyIterator() Iterator(K) {}
        fn valueIterator() Iterator(V) {}
    };
}
const HashMapUnmanaged = HashMap;
const AutoHashMap = HashMap;
const AutoHashMapUnmanaged = HashMap;
const AutoArrayHashMap = HashMap;
const AutoArrayHashMapUnmanaged = HashMap;

fn StringHashMap(comptime V: type) type {
    return struct {
        usingnamespace HashMap(u8, V);
        empty: @This(),
    };
}
const StringHashMapUnmanaged = StringHashMap;
const StringArrayHashMap = StringHashMap;
const StringArrayHashMapUnmanaged = StringHashMap;
