// What the usual containers, scope functions and flows do with the values that pass through them.

data class Pair<A, B>(val first: A, val second: B)
data class Triple<A, B, C>(val first: A, val second: B, val third: C)
data class IndexedValue<T>(val index: Int, val value: T)
data class Entry<K, V>(val key: K, val value: V)
class Enum(val name: String, val ordinal: Int)
class Class<T>
class KClass<T>(val java: Class<T>)
class Lazy<T>(val value: T)
class State<T>(val value: T)
class MutableState<T> : State<T>
class LiveData<T>(val value: T) {
    fun observe(owner: Any, action: (T) -> Unit)
}
class MutableLiveData<T>(value: T) : LiveData<T>
class Deferred<T> {
    fun await(): T
}
class Optional<T> {
    fun get(): T
    fun orElse(otherwise: T): T
}
class Result<T> {
    fun getOrNull(): T
    fun getOrThrow(): T
    fun onSuccess(action: (T) -> Unit): Result<T>
    fun onFailure(action: (Throwable) -> Unit): Result<T>
    fun <R> map(change: (T) -> R): Result<R>
}

class Iterator<T> {
    fun next(): T
}
class Iterable<T>(val element__: T) {
    fun iterator(): Iterator<T>
}
class Sequence<T> : Iterable<T>
class Collection<T>(val size: Int) : Iterable<T> {
    fun isEmpty(): Boolean
}
class List<T> : Collection<T> {
    fun get(index: Int): T
}
class Array<T> : List<T>
class MutableList<T> : List<T> {
    fun removeAt(index: Int): T
    fun removeFirst(): T
    fun removeLast(): T
}
class ArrayList<T> : MutableList<T>
class ArrayDeque<T> : MutableList<T>
class Set<T> : Collection<T>
class MutableSet<T> : Set<T>
class HashSet<T> : MutableSet<T>
class LinkedHashSet<T> : MutableSet<T>
class Map<K, V>(val keys: Set<K>, val values: Collection<V>, val entries: Set<Entry<K, V>>) : Iterable<Entry<K, V>> {
    fun get(key: K): V
    fun getValue(key: K): V
    fun remove(key: K): V
    fun getOrPut(key: K, make: () -> V): V
    fun getOrElse(key: K, make: () -> V): V
    fun filter(test: (Entry<K, V>) -> Boolean): Map<K, V>
    fun filterValues(test: (V) -> Boolean): Map<K, V>
    fun <R> mapValues(change: (Entry<K, V>) -> R): Map<K, R>
    fun toMap(): Map<K, V>
    fun toMutableMap(): MutableMap<K, V>
}
class MutableMap<K, V> : Map<K, V>
class HashMap<K, V> : MutableMap<K, V>
class LinkedHashMap<K, V> : MutableMap<K, V>
class ConcurrentHashMap<K, V> : MutableMap<K, V>

class Flow<T> {
    fun first(): T
    fun firstOrNull(): T
    fun collect(action: (T) -> Unit)
    fun collectLatest(action: (T) -> Unit)
    fun onEach(action: (T) -> Unit): Flow<T>
    fun filter(test: (T) -> Boolean): Flow<T>
    fun filterNotNull(): Flow<T>
    fun distinctUntilChanged(): Flow<T>
    fun catch(action: Any): Flow<T>
    fun flowOn(context: Any): Flow<T>
    fun stateIn(vararg settings: Any): StateFlow<T>
    fun asStateFlow(): StateFlow<T>
    fun collectAsState(vararg settings: Any): State<T>
    fun collectAsStateWithLifecycle(vararg settings: Any): State<T>
    fun <R> map(change: (T) -> R): Flow<R>
    fun <R> flatMapLatest(change: (T) -> Flow<R>): Flow<R>
}
class SharedFlow<T> : Flow<T>
class MutableSharedFlow<T> : SharedFlow<T>
class StateFlow<T>(val value: T) : Flow<T>
class MutableStateFlow<T>(value: T) : StateFlow<T> {
    fun update(change: (T) -> T)
}

fun <T, R> T.let(block: (T) -> R): R
fun <T, R> T.use(block: (T) -> R): R
fun <T, R> T.run(block: T.() -> R): R
fun <T> T.also(block: (T) -> Unit): T
fun <T> T.apply(block: T.() -> Unit): T
fun <T> T.takeIf(test: (T) -> Boolean): T
fun <T> T.takeUnless(test: (T) -> Boolean): T
fun <A, B> A.to(other: B): Pair<A, B>
fun <T, R> with(receiver: T, block: T.() -> R): R
fun buildString(block: StringBuilder.() -> Unit): String
fun repeat(times: Int, block: (Int) -> Unit)
fun <R> run(block: () -> R): R
fun <R> runCatching(block: () -> R): Result<R>
fun <R> runBlocking(context: Any = null, block: () -> R): R
fun <R> withContext(context: Any, block: () -> R): R
fun <R> synchronized(lock: Any, block: () -> R): R
fun <R> remember(vararg keys: Any, block: () -> R): R
fun <T> lazy(mode: Any = null, make: () -> T): Lazy<T>
fun <T> viewModels(factory: Any = null): Lazy<T>
fun <T> activityViewModels(factory: Any = null): Lazy<T>
fun <T> hiltViewModel(owner: Any = null): T
fun <T> inject(qualifier: Any = null, parameters: Any = null): Lazy<T>
fun <T> viewModel(qualifier: Any = null, parameters: Any = null): Lazy<T>
fun <T> get(qualifier: Any = null, parameters: Any = null): T
fun <T> koinInject(qualifier: Any = null, parameters: Any = null): T
fun <T> koinViewModel(qualifier: Any = null, parameters: Any = null): T
fun routing(block: Route.() -> Unit)
fun <T> mockk(vararg settings: Any): T
fun <T> requireNotNull(value: T, message: Any = null): T
fun <T> checkNotNull(value: T, message: Any = null): T
fun <T> mutableStateOf(value: T): MutableState<T>
fun <T> listOf(vararg items: T): List<T>
fun <T> listOfNotNull(vararg items: T): List<T>
fun <T> emptyList(vararg items: T): List<T>
fun <T> mutableListOf(vararg items: T): MutableList<T>
fun <T> arrayListOf(vararg items: T): MutableList<T>
fun <T> setOf(vararg items: T): Set<T>
fun <T> emptySet(vararg items: T): Set<T>
fun <T> mutableSetOf(vararg items: T): MutableSet<T>
fun <T> arrayOf(vararg items: T): Array<T>
fun <T> sequenceOf(vararg items: T): Sequence<T>
fun <T> flowOf(vararg items: T): Flow<T>
fun <K, V> mapOf(vararg items: Pair<K, V>): Map<K, V>
fun <K, V> mutableMapOf(vararg items: Pair<K, V>): MutableMap<K, V>

fun <T> Iterable<T>.forEach(action: (T) -> Unit)
fun <T> Iterable<T>.forEachIndexed(action: (Int, T) -> Unit)
fun <T> Iterable<T>.filter(key: (T) -> Any): List<T>
fun <T> Iterable<T>.filterNot(key: (T) -> Any): List<T>
fun <T> Iterable<T>.takeWhile(key: (T) -> Any): List<T>
fun <T> Iterable<T>.dropWhile(key: (T) -> Any): List<T>
fun <T> Iterable<T>.onEach(key: (T) -> Any): List<T>
fun <T> Iterable<T>.sortedBy(key: (T) -> Any): List<T>
fun <T> Iterable<T>.sortedByDescending(key: (T) -> Any): List<T>
fun <T> Iterable<T>.distinctBy(key: (T) -> Any): List<T>
fun <T> Iterable<T>.toList(): List<T>
fun <T> Iterable<T>.sorted(): List<T>
fun <T> Iterable<T>.reversed(): List<T>
fun <T> Iterable<T>.distinct(): List<T>
fun <T> Iterable<T>.filterNotNull(): List<T>
fun <T> Iterable<T>.orEmpty(): List<T>
fun <T> Iterable<T>.take(other: Any): List<T>
fun <T> Iterable<T>.drop(other: Any): List<T>
fun <T> Iterable<T>.takeLast(other: Any): List<T>
fun <T> Iterable<T>.dropLast(other: Any): List<T>
fun <T> Iterable<T>.sortedWith(other: Any): List<T>
fun <T> Iterable<T>.plus(other: Any): List<T>
fun <T> Iterable<T>.toMutableList(): MutableList<T>
fun <T> Iterable<T>.toSet(): Set<T>
fun <T> Iterable<T>.asSequence(): Sequence<T>
fun <T> Iterable<T>.withIndex(): List<IndexedValue<T>>
fun <T> Iterable<T>.first(key: (T) -> Any = null): T
fun <T> Iterable<T>.firstOrNull(key: (T) -> Any = null): T
fun <T> Iterable<T>.last(key: (T) -> Any = null): T
fun <T> Iterable<T>.lastOrNull(key: (T) -> Any = null): T
fun <T> Iterable<T>.single(key: (T) -> Any = null): T
fun <T> Iterable<T>.singleOrNull(key: (T) -> Any = null): T
fun <T> Iterable<T>.find(key: (T) -> Any = null): T
fun <T> Iterable<T>.maxByOrNull(key: (T) -> Any = null): T
fun <T> Iterable<T>.minByOrNull(key: (T) -> Any = null): T
fun <T> Iterable<T>.getOrNull(index: Int): T
fun <T> Iterable<T>.any(test: (T) -> Boolean = null): Boolean
fun <T> Iterable<T>.all(test: (T) -> Boolean = null): Boolean
fun <T> Iterable<T>.none(test: (T) -> Boolean = null): Boolean
fun <T> Iterable<T>.removeAll(test: (T) -> Boolean = null): Boolean
fun <T> Iterable<T>.count(key: (T) -> Any = null): Int
fun <T> Iterable<T>.indexOfFirst(key: (T) -> Any = null): Int
fun <T> Iterable<T>.sumOf(key: (T) -> Any = null): Int
fun <T> Iterable<T>.partition(test: (T) -> Boolean): Pair<List<T>, List<T>>
fun <T> Iterable<T>.joinToString(vararg marks: Any, change: (T) -> Any = null): String
fun <T, R> Iterable<T>.map(change: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapNotNull(change: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapIndexed(change: (Int, T) -> R): List<R>
fun <T, R> Iterable<T>.flatMap(change: (T) -> Iterable<R>): List<R>
fun <T, R> Iterable<T>.fold(start: R, join: (R, T) -> R): R
fun <T, K> Iterable<T>.groupBy(key: (T) -> K): Map<K, List<T>>
fun <T, K> Iterable<T>.associateBy(key: (T) -> K): Map<K, T>
fun <T, V> Iterable<T>.associateWith(value: (T) -> V): Map<T, V>
fun <T, K, V> Iterable<T>.associate(entry: (T) -> Pair<K, V>): Map<K, V>
fun <T, C> Iterable<T>.mapTo(target: C, change: (T) -> Any): C
fun <R> Iterable<Any>.filterIsInstance(): List<R>

// Spring's, beside what Java's prelude has.
class BeanFactory {
    fun <T> getBean(): T
    fun <T> getBean(type: Class<T>): T
}
class ApplicationContext : BeanFactory()
class CrudRepository<T, I> {
    fun findById(id: I): Optional<T>
    fun findByIdOrNull(id: I): T
    fun findAll(vararg order: Any): List<T>
    fun save(entity: T): T
}
class CoroutineCrudRepository<T, I> {
    fun findById(id: I): T
    fun save(entity: T): T
}
class JpaRepository<T, I> : CrudRepository<T, I>()
class MongoRepository<T, I> : CrudRepository<T, I>()
