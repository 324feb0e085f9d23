// What the usual containers, tasks and LINQ do with the values that pass through them.

class IEnumerator<T> { public T Current; }
class IEnumerable<T> { public T element__; public IEnumerator<T> GetEnumerator(); }
class IAsyncEnumerable<T> : IEnumerable<T> {}
class IQueryable<T> : IEnumerable<T> {}
class IOrderedEnumerable<T> : IEnumerable<T> {}
class IGrouping<K, T> : IEnumerable<T> { public K Key; }
class IReadOnlyCollection<T> : IEnumerable<T> { public int Count; }
class IReadOnlyList<T> : IReadOnlyCollection<T> { public T item__; }
class ICollection<T> : IReadOnlyCollection<T> { public void Add(T item); public bool Remove(T item); public bool Contains(T item); }
class IList<T> : ICollection<T>, IReadOnlyList<T> {}
class array__<T> : IList<T> { public int Length; }
class Span<T> : array__<T> {}
class ReadOnlySpan<T> : array__<T> {}
class List<T> : IList<T> {
    public T Find(Predicate<T> test); public List<T> FindAll(Predicate<T> test); public bool Exists(Predicate<T> test);
    public int RemoveAll(Predicate<T> test); public void ForEach(Action<T> action); public IReadOnlyList<T> AsReadOnly();
}
class Collection<T> : IList<T> {}
class ReadOnlyCollection<T> : IList<T> {}
class ObservableCollection<T> : IList<T> {}
class ImmutableList<T> : IReadOnlyList<T> {}
class ImmutableArray<T> : IReadOnlyList<T> {}
class ISet<T> : ICollection<T> {}
class HashSet<T> : ISet<T> {}
class SortedSet<T> : ISet<T> {}
class LinkedList<T> : ICollection<T> {}
class ConcurrentBag<T> : IReadOnlyCollection<T> {}
class Queue<T> : IReadOnlyCollection<T> { public T Dequeue(); public T Peek(); }
class Stack<T> : IReadOnlyCollection<T> { public T Pop(); public T Peek(); }

class KeyValuePair<K, V> { public K Key; public V Value; public (K, V) fields__; }
class IReadOnlyDictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>> {
    public V item__; public ICollection<K> Keys; public ICollection<V> Values; public V GetValueOrDefault(K key);
    public bool ContainsKey(K key);
}
class IDictionary<K, V> : IReadOnlyDictionary<K, V> {}
class Dictionary<K, V> : IDictionary<K, V> {}
class SortedDictionary<K, V> : IDictionary<K, V> {}
class ImmutableDictionary<K, V> : IDictionary<K, V> {}
class ConcurrentDictionary<K, V> : IDictionary<K, V> { public V GetOrAdd(K key, Func<K, V> make); }

class Task<T> { public T awaited__; public T Result; public Task<T> ConfigureAwait(bool resumes); }
class ValueTask<T> : Task<T> {}
class Lazy<T> { public T Value; }
class IOptions<T> { public T Value; }
class IOptionsSnapshot<T> : IOptions<T> {}
class DbSet<T> : IQueryable<T> { public T Find(params object[] keys); public Task<T> FindAsync(params object[] keys); }
class DbContext { public DbSet<T> Set<T>(); public T Find<T>(params object[] keys); public Task<T> FindAsync<T>(params object[] keys); }
class IdentityDbContext<U> : DbContext { public DbSet<U> Users; }

// Hangfire runs the call that a lambda makes.
class IBackgroundJobClient {
    public string Enqueue<T>(Action<T> job); public string Schedule<T>(Action<T> job, object delay);
    public string ContinueJobWith<T>(string parent, Action<T> job);
}
class BackgroundJob : IBackgroundJobClient {}
class IRecurringJobManager { public void AddOrUpdate<T>(string id, Action<T> job, params object[] schedule); }
class RecurringJob : IRecurringJobManager {}

static class Extensions {
    static IEnumerable<T> Where<T>(this IEnumerable<T> items, Func<T, bool> test);
    static IEnumerable<T> TakeWhile<T>(this IEnumerable<T> items, Func<T, bool> test);
    static IEnumerable<T> SkipWhile<T>(this IEnumerable<T> items, Func<T, bool> test);
    static IEnumerable<T> OrderBy<T>(this IEnumerable<T> items, Func<T, object> key, object order = null);
    static IEnumerable<T> OrderByDescending<T>(this IEnumerable<T> items, Func<T, object> key, object order = null);
    static IEnumerable<T> ThenBy<T>(this IEnumerable<T> items, Func<T, object> key, object order = null);
    static IEnumerable<T> ThenByDescending<T>(this IEnumerable<T> items, Func<T, object> key, object order = null);
    static IEnumerable<T> DistinctBy<T>(this IEnumerable<T> items, Func<T, object> key);
    static IEnumerable<T> Include<T>(this IEnumerable<T> items, Func<T, object> related);
    static IEnumerable<T> ThenInclude<T>(this IEnumerable<T> items, object related);
    static IQueryable<T> AsSplitQuery<T>(this IEnumerable<T> items);
    static IQueryable<T> AsTracking<T>(this IEnumerable<T> items);
    static IQueryable<T> IgnoreQueryFilters<T>(this IEnumerable<T> items);
    static IEnumerable<T> Skip<T>(this IEnumerable<T> items, int count);
    static IEnumerable<T> Take<T>(this IEnumerable<T> items, int count);
    static IEnumerable<T> Distinct<T>(this IEnumerable<T> items);
    static IEnumerable<T> Reverse<T>(this IEnumerable<T> items);
    static IEnumerable<T> AsEnumerable<T>(this IEnumerable<T> items);
    static IQueryable<T> AsQueryable<T>(this IEnumerable<T> items);
    static IQueryable<T> AsNoTracking<T>(this IEnumerable<T> items);
    static IEnumerable<T> Concat<T>(this IEnumerable<T> items, IEnumerable<T> more);
    static IEnumerable<T> Union<T>(this IEnumerable<T> items, IEnumerable<T> more);
    static IEnumerable<T> Except<T>(this IEnumerable<T> items, IEnumerable<T> others);
    static IEnumerable<R> Select<T, R>(this IEnumerable<T> items, Func<T, R> change);
    static IEnumerable<R> SelectMany<T, R>(this IEnumerable<T> items, Func<T, IEnumerable<R>> change);
    static IEnumerable<IGrouping<K, T>> GroupBy<T, K>(this IEnumerable<T> items, Func<T, K> key);
    static IEnumerable<R> OfType<R>(this object items);
    static IEnumerable<R> Cast<R>(this object items);
    static List<T> ToList<T>(this IEnumerable<T> items);
    static T[] ToArray<T>(this IEnumerable<T> items);
    static HashSet<T> ToHashSet<T>(this IEnumerable<T> items);
    static Dictionary<K, T> ToDictionary<T, K>(this IEnumerable<T> items, Func<T, K> key);
    static Dictionary<K, V> ToDictionary<T, K, V>(this IEnumerable<T> items, Func<T, K> key, Func<T, V> value);
    static T First<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T FirstOrDefault<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T Last<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T LastOrDefault<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T Single<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T SingleOrDefault<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T ElementAt<T>(this IEnumerable<T> items, int index);
    static T MinBy<T>(this IEnumerable<T> items, Func<T, object> key);
    static T MaxBy<T>(this IEnumerable<T> items, Func<T, object> key);
    static bool Any<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static bool All<T>(this IEnumerable<T> items, Func<T, bool> test);
    static int Count<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static R Sum<T, R>(this IEnumerable<T> items, Func<T, R> amount);
    static R Min<T, R>(this IEnumerable<T> items, Func<T, R> amount);
    static R Max<T, R>(this IEnumerable<T> items, Func<T, R> amount);
    static double Average<T>(this IEnumerable<T> items, Func<T, object> amount);
    static Task<List<T>> ToListAsync<T>(this IEnumerable<T> items, object token = null);
    static Task<T> FirstAsync<T>(this IEnumerable<T> items, Func<T, bool> test = null, object token = null);
    static Task<T> FirstOrDefaultAsync<T>(this IEnumerable<T> items, Func<T, bool> test = null, object token = null);
    static Task<T> SingleAsync<T>(this IEnumerable<T> items, Func<T, bool> test = null, object token = null);
    static Task<T> SingleOrDefaultAsync<T>(this IEnumerable<T> items, Func<T, bool> test = null, object token = null);
    static Task<T[]> ToArrayAsync<T>(this IEnumerable<T> items, object token = null);
    static Task<bool> AnyAsync<T>(this IEnumerable<T> items, Func<T, bool> test = null, object token = null);
    static Task<int> CountAsync<T>(this IEnumerable<T> items, Func<T, bool> test = null, object token = null);
    static R GetKeyedService<R>(this IServiceProvider services, object key);
    static R GetRequiredKeyedService<R>(this IServiceProvider services, object key);
    static R GetService<R>(this IServiceProvider services);
    static R GetRequiredService<R>(this IServiceProvider services);
}
