// What the usual containers and functions do with the values that pass through them.

class array__<T> { T element__; int length; }
class Class<T> { T cast(Object value); T newInstance(); String getName(); String getSimpleName(); }
class Enum { String name(); int ordinal(); }

interface Supplier<T> { T get(); }
interface Callable<T> { T call(); }
interface Consumer<T> { void accept(T value); }
interface BiConsumer<T, U> { void accept(T first, U second); }
interface Function<T, R> { R apply(T value); }
interface BiFunction<T, U, R> { R apply(T first, U second); }
interface UnaryOperator<T> { T apply(T value); }
interface BinaryOperator<T> { T apply(T first, T second); }
interface Predicate<T> { boolean test(T value); }
interface BiPredicate<T, U> { boolean test(T first, U second); }
interface ToIntFunction<T> { int applyAsInt(T value); }
interface Comparator<T> { int compare(T first, T second); }

class Iterator<T> { T next(); boolean hasNext(); }
class ListIterator<T> extends Iterator<T> { T previous(); }
class Enumeration<T> { T nextElement(); }
class Iterable<T> { T element__; Iterator<T> iterator(); void forEach(Consumer<T> action); }
class Collection<T> extends Iterable<T> {
    int size(); boolean isEmpty(); Stream<T> stream(); Stream<T> parallelStream();
    boolean removeIf(Predicate<T> test);
}
class List<T> extends Collection<T> {
    T get(int index); T set(int index, T value); T remove(int index); T getFirst(); T getLast();
    T removeFirst(); T removeLast(); List<T> subList(int from, int to); List<T> reversed();
    ListIterator<T> listIterator(); void sort(Comparator<T> order); void replaceAll(UnaryOperator<T> change);
    static <E> List<E> of(E... items);
    static <E> List<E> copyOf(Collection<E> items);
}
class ArrayList<T> extends List<T> { ArrayList(Collection<T> items) {} }
class LinkedList<T> extends List<T> implements Deque<T> {}
class CopyOnWriteArrayList<T> extends List<T> {}
class AbstractList<T> extends List<T> {}
class Vector<T> extends List<T> { T elementAt(int index); }
class Stack<T> extends Vector<T> { T pop(); T peek(); }
class Set<T> extends Collection<T> {
    static <E> Set<E> of(E... items);
    static <E> Set<E> copyOf(Collection<E> items);
}
class HashSet<T> extends Set<T> { HashSet(Collection<T> items) {} }
class LinkedHashSet<T> extends HashSet<T> {}
class EnumSet<T> extends Set<T> {}
class SortedSet<T> extends Set<T> { T first(); T last(); }
class NavigableSet<T> extends SortedSet<T> {}
class TreeSet<T> extends NavigableSet<T> {}
class Queue<T> extends Collection<T> { T poll(); T peek(); T remove(); T element(); }
class PriorityQueue<T> extends Queue<T> {}
class BlockingQueue<T> extends Queue<T> { T take(); }
class ConcurrentLinkedQueue<T> extends Queue<T> {}
class Deque<T> extends Queue<T> {
    T pop(); T getFirst(); T getLast(); T peekFirst(); T peekLast(); T pollFirst(); T pollLast();
    T removeFirst(); T removeLast();
}
class ArrayDeque<T> extends Deque<T> {}

class Map<K, V> {
    static class Entry<K, V> { K getKey(); V getValue(); }
    int size(); V get(Object key); V remove(Object key); V put(K key, V value); V putIfAbsent(K key, V value);
    V getOrDefault(Object key, V otherwise); V computeIfAbsent(K key, Function<K, V> make);
    V compute(K key, BiFunction<K, V, V> change); V computeIfPresent(K key, BiFunction<K, V, V> change);
    V merge(K key, V value, BinaryOperator<V> join);
    Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet(); void forEach(BiConsumer<K, V> action);
}
class HashMap<K, V> extends Map<K, V> { HashMap(Map<K, V> entries) {} }
class LinkedHashMap<K, V> extends HashMap<K, V> {}
class AbstractMap<K, V> extends Map<K, V> {}
class EnumMap<K, V> extends Map<K, V> {}
class IdentityHashMap<K, V> extends Map<K, V> {}
class WeakHashMap<K, V> extends Map<K, V> {}
class SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); }
class NavigableMap<K, V> extends SortedMap<K, V> {}
class TreeMap<K, V> extends NavigableMap<K, V> {}
class ConcurrentMap<K, V> extends Map<K, V> {}
class ConcurrentHashMap<K, V> extends ConcurrentMap<K, V> {}

class Optional<T> {
    T get(); T orElse(T otherwise); T orElseGet(Supplier<T> make); T orElseThrow(Object... make); Stream<T> stream();
    boolean isPresent(); Optional<T> filter(Predicate<T> test); Optional<T> or(Object other);
    void ifPresent(Consumer<T> action); void ifPresentOrElse(Consumer<T> action, Object otherwise);
    <R> Optional<R> map(Function<T, R> change);
    <R> Optional<R> flatMap(Function<T, Optional<R>> change);
    static <E> Optional<E> of(E value);
    static <E> Optional<E> ofNullable(E value);
}
class Stream<T> {
    Stream<T> filter(Predicate<T> test); Stream<T> takeWhile(Predicate<T> test); Stream<T> peek(Consumer<T> action);
    Stream<T> sorted(); Stream<T> sorted(Comparator<T> order); Stream<T> distinct(); Stream<T> parallel();
    Stream<T> limit(long count); Stream<T> skip(long count); List<T> toList(); Iterator<T> iterator();
    Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> order);
    Optional<T> max(Comparator<T> order); Optional<T> reduce(BinaryOperator<T> join);
    boolean anyMatch(Predicate<T> test); boolean allMatch(Predicate<T> test); boolean noneMatch(Predicate<T> test);
    void forEach(Consumer<T> action); void forEachOrdered(Consumer<T> action);
    IntStream mapToInt(ToIntFunction<T> change); LongStream mapToLong(ToIntFunction<T> change);
    DoubleStream mapToDouble(ToIntFunction<T> change);
    <R> Stream<R> map(Function<T, R> change);
    <R> Stream<R> flatMap(Function<T, Stream<R>> change);
    static <E> Stream<E> of(E... items);
    List<T> collect(list_collector__ into); Set<T> collect(set_collector__ into);
}
class list_collector__ {}
class set_collector__ {}
class Collectors { static list_collector__ toList(); static set_collector__ toSet(); }
class Future<T> { T get(Object... timeout); }
class CompletableFuture<T> extends Future<T> {
    T join(); CompletableFuture<Void> thenAccept(Consumer<T> action);
    <R> CompletableFuture<R> thenApply(Function<T, R> change);
    <R> CompletableFuture<R> thenCompose(Function<T, CompletableFuture<R>> change);
}
class Reference<T> { T get(); }
class WeakReference<T> extends Reference<T> {}
class SoftReference<T> extends Reference<T> {}
class AtomicReference<T> { T get(); T getAndSet(T value); }
class ThreadLocal<T> { T get(); }

class Arrays {
    static <E> List<E> asList(E... items);
    static <E> Stream<E> stream(E[] items);
}
class Collections {
    static <E> List<E> singletonList(E item);
    static <E> List<E> unmodifiableList(List<E> items);
    static <E> Set<E> unmodifiableSet(Set<E> items);
    static <E> void sort(List<E> items, Comparator<E> order);
}
class Objects {
    static <E> E requireNonNull(E value, Object... message);
    static <E> E requireNonNullElse(E value, E otherwise);
}

// Spring Data writes the code behind these.
class Slice<T> extends Iterable<T> { List<T> getContent(); List<T> toList(); Stream<T> stream(); }
class Page<T> extends Slice<T> { <R> Page<R> map(Function<T, R> change); }
class CrudRepository<T, I> {
    Optional<T> findById(I id); List<T> findAll(); List<T> findAllById(Object ids); T save(T entity);
    List<T> saveAll(Object entities);
}
class ListCrudRepository<T, I> extends CrudRepository<T, I> {}
class PagingAndSortingRepository<T, I> extends CrudRepository<T, I> { Page<T> findAll(Object order); }
class MongoRepository<T, I> extends PagingAndSortingRepository<T, I> { T insert(T entity); }
class JpaRepository<T, I> extends PagingAndSortingRepository<T, I> {
    T getReferenceById(I id); T getById(I id); T getOne(I id); T saveAndFlush(T entity);
}
class JpaSpecificationExecutor<T> { Optional<T> findOne(Object test); Page<T> findAll(Object test, Object order); }

// These give an object of the class that they are asked for.
class EntityManager {
    <T> T find(Class<T> type, Object... key); <T> T getReference(Class<T> type, Object key); <T> T merge(T entity);
    <T> TypedQuery<T> createQuery(String query, Class<T> type);
    <T> TypedQuery<T> createNamedQuery(String name, Class<T> type);
}
class TypedQuery<T> {
    T getSingleResult(); List<T> getResultList(); Stream<T> getResultStream();
    TypedQuery<T> setParameter(Object... given); TypedQuery<T> setMaxResults(int count);
    TypedQuery<T> setFirstResult(int index);
}
class BeanFactory { <T> T getBean(Class<T> type); <T> T getBean(String name, Class<T> type); }
class ApplicationContext extends BeanFactory {}
class ConfigurableApplicationContext extends BeanFactory {}
class AnnotationConfigApplicationContext extends BeanFactory {}
class ObjectProvider<T> { T getObject(); T getIfAvailable(); void ifAvailable(Consumer<T> action); }
class Injector { <T> T getInstance(Class<T> type); }
