// What the usual containers, pointers and traits do with the values that pass through them.
// A library's type of one of these names is taken to behave alike, and a method that is missing is the library's own.
// A name that ends in two underscores stands for an operator.

pub trait Everything__ {
    fn clone(&self) -> Self;
    fn to_string(&self) -> String;
    fn into(self) -> _;
    fn try_into(self) -> Result<_>;
}
pub trait Clone { fn clone(&self) -> Self; }
pub trait Default { fn default() -> Self; }
pub trait Parser { fn parse() -> Self; fn parse_from() -> Self; fn try_parse() -> Result<Self>; }
pub trait Deserialize { fn deserialize() -> Result<Self>; }
pub trait Into<T> { fn into(self) -> T; }
pub trait TryInto<T> { fn try_into(self) -> Result<T>; }
pub trait AsRef<T> { fn as_ref(&self) -> T; }
pub trait Borrow<T> { fn borrow(&self) -> T; }
pub trait Deref { type Target; fn deref(&self) -> Self::Target; }
pub trait Future { type Output; fn await__(self) -> Self::Output; }
pub trait Stream { type Item; fn next(&self) -> Option<Self::Item>; }
pub trait IntoIterator { type Item; fn into_iter(self) -> impl Iterator<Self::Item>; }

pub trait Iterator {
    type Item;
    fn next(&self) -> Option<Self::Item>;
    fn next_back(&self) -> Option<Self::Item>;
    fn peek(&self) -> Option<Self::Item>;
    fn last(self) -> Option<Self::Item>;
    fn nth(self) -> Option<Self::Item>;
    fn min(self) -> Option<Self::Item>;
    fn max(self) -> Option<Self::Item>;
    fn find(self, test: fn(Self::Item)) -> Option<Self::Item>;
    fn min_by_key(self, key: fn(Self::Item)) -> Option<Self::Item>;
    fn max_by_key(self, key: fn(Self::Item)) -> Option<Self::Item>;
    fn min_by(self, order: fn(Self::Item, Self::Item)) -> Option<Self::Item>;
    fn max_by(self, order: fn(Self::Item, Self::Item)) -> Option<Self::Item>;
    fn reduce(self, merge: fn(Self::Item, Self::Item)) -> Option<Self::Item>;
    fn find_map<U>(self, change: fn(Self::Item) -> Option<U>) -> Option<U>;
    fn position(self, test: fn(Self::Item)) -> Option<usize>;
    fn any(self, test: fn(Self::Item)) -> bool;
    fn all(self, test: fn(Self::Item)) -> bool;
    fn for_each(self, visit: fn(Self::Item));
    fn try_for_each(self, visit: fn(Self::Item));
    fn partition(self, test: fn(Self::Item)) -> (Vec<Self::Item>, Vec<Self::Item>);
    fn fold<U>(self, start: U, merge: fn(U, Self::Item)) -> U;
    fn map<U>(self, change: fn(Self::Item) -> U) -> impl Iterator<U>;
    fn filter_map<U>(self, change: fn(Self::Item) -> Option<U>) -> impl Iterator<U>;
    fn map_while<U>(self, change: fn(Self::Item) -> Option<U>) -> impl Iterator<U>;
    fn flat_map<U>(self, change: fn(Self::Item) -> impl Iterator<U>) -> impl Iterator<U>;
    fn zip<U>(self, other: impl Iterator<U>) -> impl Iterator<(Self::Item, U)>;
    fn enumerate(self) -> impl Iterator<(usize, Self::Item)>;
    fn filter(self, test: fn(Self::Item)) -> impl Iterator<Self::Item>;
    fn inspect(self, visit: fn(Self::Item)) -> impl Iterator<Self::Item>;
    fn take_while(self, test: fn(Self::Item)) -> impl Iterator<Self::Item>;
    fn skip_while(self, test: fn(Self::Item)) -> impl Iterator<Self::Item>;
    fn into_iter(self) -> impl Iterator<Self::Item>;
    fn by_ref(self) -> impl Iterator<Self::Item>;
    fn chain(self) -> impl Iterator<Self::Item>;
    fn cloned(self) -> impl Iterator<Self::Item>;
    fn copied(self) -> impl Iterator<Self::Item>;
    fn cycle(self) -> impl Iterator<Self::Item>;
    fn fuse(self) -> impl Iterator<Self::Item>;
    fn peekable(self) -> impl Iterator<Self::Item>;
    fn rev(self) -> impl Iterator<Self::Item>;
    fn skip(self) -> impl Iterator<Self::Item>;
    fn step_by(self) -> impl Iterator<Self::Item>;
    fn take(self) -> impl Iterator<Self::Item>;
    fn collect_vec(self) -> Vec<Self::Item>;
}
pub use self::{Iterator as DoubleEndedIterator, Iterator as ExactSizeIterator};
pub type Iter<T> = dyn Iterator<T>;
pub type Keys<K, V> = dyn Iterator<K>;
pub type Values<K, V> = dyn Iterator<V>;
pub use self::{Values as ValuesMut, Values as IntoValues};
pub type Peekable<I> = I;
pub use self::{Iter as IterMut, Iter as IntoIter, Iter as Drain};

pub enum Option<T> { Some(T), None }
impl<T> Option<T> {
    fn try__(self) -> T;
    fn unwrap(self) -> T;
    fn expect(self) -> T;
    fn unwrap_or(self) -> T;
    fn unwrap_or_else(self) -> T;
    fn unwrap_or_default(self) -> T;
    fn insert(self) -> T;
    fn get_or_insert(self) -> T;
    fn get_or_insert_with(self) -> T;
    fn as_ref(self) -> Self;
    fn as_mut(self) -> Self;
    fn as_deref(self) -> Self;
    fn as_deref_mut(self) -> Self;
    fn cloned(self) -> Self;
    fn copied(self) -> Self;
    fn take(self) -> Self;
    fn replace(self) -> Self;
    fn or(self) -> Self;
    fn or_else(self) -> Self;
    fn filter(self, test: fn(T)) -> Self;
    fn inspect(self, visit: fn(T)) -> Self;
    fn is_some_and(self, test: fn(T)) -> bool;
    fn is_none_or(self, test: fn(T)) -> bool;
    fn map<U>(self, change: fn(T) -> U) -> Option<U>;
    fn and_then<U>(self, change: fn(T) -> Option<U>) -> Option<U>;
    fn map_or<U>(self, otherwise: _, change: fn(T) -> U) -> U;
    fn map_or_else<U>(self, otherwise: _, change: fn(T) -> U) -> U;
    fn ok_or<E>(self, error: E) -> Result<T, E>;
    fn ok_or_else<E>(self, error: fn() -> E) -> Result<T, E>;
    fn context(self) -> Result<T>;
    fn with_context(self) -> Result<T>;
    fn flatten(self) -> T;
    fn iter(self) -> Iter<T>;
    fn iter_mut(self) -> Iter<T>;
    fn into_iter(self) -> Iter<T>;
}

pub enum Result<T, E> { Ok(T), Err(E) }
impl<T, E> Result<T, E> {
    fn try__(self) -> T;
    fn unwrap(self) -> T;
    fn expect(self) -> T;
    fn unwrap_or(self) -> T;
    fn unwrap_or_else(self, recover: fn(E)) -> T;
    fn unwrap_or_default(self) -> T;
    fn unwrap_err(self) -> E;
    fn expect_err(self) -> E;
    fn ok(self) -> Option<T>;
    fn err(self) -> Option<E>;
    fn as_ref(self) -> Self;
    fn as_mut(self) -> Self;
    fn inspect_err(self, visit: fn(E)) -> Self;
    fn or_else(self, recover: fn(E)) -> Result<T>;
    fn is_ok_and(self, test: fn(T)) -> bool;
    fn map<U>(self, change: fn(T) -> U) -> Result<U, E>;
    fn map_err<U>(self, change: fn(E) -> U) -> Result<T, U>;
    fn map_or<U>(self, otherwise: _, change: fn(T) -> U) -> U;
    fn and_then<U>(self, change: fn(T) -> Result<U>) -> Result<U, E>;
    fn context(self) -> Result<T>;
    fn with_context(self) -> Result<T>;
    fn wrap_err(self) -> Result<T>;
}
pub use self::{Option::{None, Some}, Result::{Err, Ok}};

pub struct Slice<T> { element__: T }
impl<T> Slice<T> {
    fn index(self) -> T;
    fn range__(self) -> Self;
    fn get(self) -> Option<T>;
    fn get_mut(self) -> Option<T>;
    fn first(self) -> Option<T>;
    fn first_mut(self) -> Option<T>;
    fn last(self) -> Option<T>;
    fn last_mut(self) -> Option<T>;
    fn split_first(self) -> Option<(T, Self)>;
    fn split_last(self) -> Option<(T, Self)>;
    fn split_at(self) -> (Self, Self);
    fn iter(self) -> Iter<T>;
    fn iter_mut(self) -> Iter<T>;
    fn into_iter(self) -> Iter<T>;
    fn par_iter(self) -> Iter<T>;
    fn into_par_iter(self) -> Iter<T>;
    fn windows(self) -> Iter<Self>;
    fn chunks(self) -> Iter<Self>;
    fn as_slice(self) -> Self;
    fn to_vec(self) -> Vec<T>;
    fn len(self) -> usize;
    fn sort_by(self, order: fn(T, T));
    fn sort_unstable_by(self, order: fn(T, T));
    fn sort_by_key(self, key: fn(T));
    fn sort_unstable_by_key(self, key: fn(T));
    fn binary_search_by(self, order: fn(T));
    fn binary_search_by_key(self, sought: _, key: fn(T));
}

pub struct Vec<T> { element__: T }
impl<T> Vec<T> {
    fn new() -> Self;
    fn default() -> Self;
    fn with_capacity() -> Self;
    fn deref(self) -> Slice<T>;
    fn filled__<U>(self, item: U) -> Vec<U>;
    fn pop(self) -> Option<T>;
    fn pop_front(self) -> Option<T>;
    fn pop_back(self) -> Option<T>;
    fn front(self) -> Option<T>;
    fn back(self) -> Option<T>;
    fn peek(self) -> Option<T>;
    fn remove(self) -> T;
    fn swap_remove(self) -> T;
    fn split_off(self) -> Self;
    fn drain(self) -> Iter<T>;
    fn retain(self, test: fn(T));
}
pub use self::{Vec as VecDeque, Vec as LinkedList, Vec as BinaryHeap, Vec as HashSet, Vec as BTreeSet};
pub use self::{Vec as IndexSet, Vec as FxHashSet};

pub struct HashMap<K, V> { element__: (K, V) }
impl<K, V> HashMap<K, V> {
    fn new() -> Self;
    fn default() -> Self;
    fn with_capacity() -> Self;
    fn filled__<L, W>(self, key: L, value: W) -> HashMap<L, W>;
    fn index(self) -> V;
    fn get(self) -> Option<V>;
    fn get_mut(self) -> Option<V>;
    fn insert(self) -> Option<V>;
    fn remove(self) -> Option<V>;
    fn entry(self) -> Entry__<V>;
    fn keys(self) -> Iter<K>;
    fn values(self) -> Iter<V>;
    fn values_mut(self) -> Iter<V>;
    fn into_values(self) -> Iter<V>;
    fn iter(self) -> Iter<(K, V)>;
    fn iter_mut(self) -> Iter<(K, V)>;
    fn into_iter(self) -> Iter<(K, V)>;
    fn drain(self) -> Iter<(K, V)>;
    fn retain(self, test: fn(K, V));
}
pub use self::{HashMap as BTreeMap, HashMap as IndexMap, HashMap as FxHashMap, HashMap as DashMap};

pub struct Entry__<V>;
impl<V> Entry__<V> {
    fn or_insert(self) -> V;
    fn or_insert_with(self) -> V;
    fn or_default(self) -> V;
    fn and_modify(self, change: fn(V)) -> Self;
}

pub struct String;
impl String { fn new() -> Self; fn deref(self) -> str; fn as_str(self) -> str; fn range__(self) -> str; }
pub struct PathBuf;
impl PathBuf { fn new() -> Self; fn deref(self) -> Path; }
pub struct Path;
impl Path { fn new() -> Self; fn join(self) -> PathBuf; fn to_path_buf(self) -> PathBuf; fn parent(self) -> Option<Self>; }

pub struct Box<T> { call__: T }
impl<T> Box<T> {
    fn new(value: T) -> Self;
    fn pin(value: T) -> Self;
    fn deref(self) -> T;
    fn pointee__(self) -> T;
    fn as_ref(self) -> T;
    fn as_mut(self) -> T;
}
pub struct Arc<T> { call__: T }
impl<T> Arc<T> {
    fn new(value: T) -> Self;
    fn deref(self) -> T;
    fn pointee__(self) -> T;
    fn as_ref(self) -> T;
}
pub use self::{Arc as Rc};
pub struct Pin<T>;
impl<T> Pin<T> { fn new(value: T) -> Self; fn deref(self) -> T; fn as_mut(self) -> Self; fn get_mut(self) -> T; }
pub struct Cow<T>;
impl<T> Cow<T> { fn deref(self) -> T; fn pointee__(self) -> T; fn to_mut(self) -> T; fn into_owned(self) -> T; }
pub struct Weak<T>;
impl<T> Weak<T> { fn upgrade(self) -> Option<Arc<T>>; }

// Whether a lock gives a result, a future or the guard itself depends on the library, so the guard serves as all three.
pub struct Ref<T>;
impl<T> Ref<T> {
    fn deref(self) -> T;
    fn pointee__(self) -> T;
    fn try__(self) -> Self;
    fn await__(self) -> Self;
    fn unwrap(self) -> Self;
    fn expect(self) -> Self;
    fn unwrap_or_else(self) -> Self;
    fn map_err(self) -> Self;
}
pub use self::{Ref as RefMut, Ref as MutexGuard, Ref as RwLockReadGuard, Ref as RwLockWriteGuard};
pub use self::{Ref as Lazy, Ref as LazyLock, Ref as LazyCell, Ref as ManuallyDrop, Ref as Data};
pub struct State<T>(T);
impl<T> State<T> { fn deref(self) -> T; fn into_inner(self) -> T; }
pub use self::{State as Json, State as Extension, State as Form, State as Query};

pub struct Mutex<T>;
impl<T> Mutex<T> {
    fn new(value: T) -> Self;
    fn lock(self) -> Ref<T>;
    fn try_lock(self) -> Result<Ref<T>>;
    fn read(self) -> Ref<T>;
    fn write(self) -> Ref<T>;
    fn borrow(self) -> Ref<T>;
    fn borrow_mut(self) -> Ref<T>;
    fn get_mut(self) -> Ref<T>;
    fn into_inner(self) -> Ref<T>;
}
pub use self::{Mutex as RwLock, Mutex as RefCell};
pub struct Cell<T>;
impl<T> Cell<T> { fn new(value: T) -> Self; fn get(self) -> T; fn take(self) -> T; }
pub struct OnceLock<T>;
impl<T> OnceLock<T> { fn get(self) -> Option<T>; fn get_or_init(self) -> T; }
pub use self::{OnceLock as OnceCell};

pub struct Receiver<T>;
impl<T> Receiver<T> {
    fn recv(self) -> Result<T>;
    fn try_recv(self) -> Result<T>;
    fn iter(self) -> Iter<T>;
    fn into_iter(self) -> Iter<T>;
}
pub use self::{Receiver as UnboundedReceiver};

pub fn take<T>(place: T) -> T;
pub fn replace<T>(place: T) -> T;
pub fn once<T>(item: T) -> Iter<T>;
pub fn from_str<T>() -> Result<T>;
pub use self::{from_str as from_slice, from_str as from_reader, from_str as from_value};
