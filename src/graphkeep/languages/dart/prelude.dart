// What the usual containers, futures and Flutter's state holders do with the values that pass through them.

class Enum { String name; int index; }
class Iterator<T> { T current; }
class Iterable<T> {
  T element__; T first; T last; T single; T firstOrNull; T lastOrNull; int length; bool isEmpty; bool isNotEmpty;
  Iterator<T> iterator; Iterable<T> reversed;
  T elementAt(int index);
  T firstWhere(bool Function(T) test, {Object orElse});
  T lastWhere(bool Function(T) test, {Object orElse});
  T singleWhere(bool Function(T) test, {Object orElse});
  T firstWhereOrNull(bool Function(T) test);
  T reduce(T Function(T, T) join);
  bool any(bool Function(T) test);
  bool every(bool Function(T) test);
  void forEach(void Function(T) action);
  String join([String mark]);
  Iterable<T> where(bool Function(T) test);
  Iterable<T> take(int count);
  Iterable<T> skip(int count);
  List<T> toList({bool growable});
  Set<T> toSet();
  Iterable<R> map<R>(R Function(T) change);
  Iterable<R> expand<R>(Iterable<R> Function(T) change);
  Iterable<R> whereType<R>();
  List<R> cast<R>();
  R fold<R>(R start, R Function(R, T) join);
}
class List<T> extends Iterable<T> {
  T item__;
  T removeAt(int index);
  T removeLast();
  List<T> sublist(int start, [int end]);
  int indexWhere(bool Function(T) test);
  void removeWhere(bool Function(T) test);
  void sort([int Function(T, T) order]);
}
class Set<T> extends Iterable<T> {}
class Queue<T> extends Iterable<T> { T removeFirst(); T removeLast(); }
class MapEntry<K, V> { K key; V value; }
class Map<K, V> {
  V item__; Iterable<K> keys; Iterable<V> values; Iterable<MapEntry<K, V>> entries;
  V remove(Object key);
  V putIfAbsent(K key, V Function() make);
  void forEach(void Function(K, V) action);
}

class Future<T> {
  T awaited__;
  Future<R> then<R>(R Function(T) next, {Object onError});
  Future<T> timeout(Object limit, {Object onTimeout});
  Future<T> whenComplete(Object action);
}
class FutureOr<T> { T awaited__; }
class Completer<T> { Future<T> future; }
class Stream<T> {
  T element__; Future<T> first;
  StreamSubscription listen(void Function(T) onData, {Object onError, Object onDone, bool cancelOnError});
  Stream<T> where(bool Function(T) test);
  Stream<R> map<R>(R Function(T) change);
  Future<List<T>> toList();
}
class StreamController<T> { Stream<T> stream; }

class State<T> { T widget; BuildContext context; }
class ValueNotifier<T> { T value; }
class GlobalKey<T> { T currentState; }
class Cubit<T> { T state; Stream<T> stream; }
class Bloc<E, T> extends Cubit<T> { void on<A>(void Function(A, Object) handle, {Object transformer}); }
class HydratedCubit<T> extends Cubit<T> {}
class StateNotifier<T> { T state; }
class Provider { Provider({Object Function(BuildContext) create}); static R of<R>(Object context, {bool listen}); }
class BlocProvider { BlocProvider({Object Function(BuildContext) create}); static R of<R>(Object context, {bool listen}); }

class Builder { Builder({Object Function(BuildContext) builder}); }
class Consumer<T> { Consumer({Object Function(BuildContext, T, Object) builder}); }
class ValueListenableBuilder<T> { ValueListenableBuilder({Object Function(BuildContext, T, Object) builder}); }
class BlocBuilder<B, T> {
  BlocBuilder({Object Function(BuildContext, T) builder, void Function(BuildContext, T) listener});
}
class BlocListener<B, T> extends BlocBuilder<B, T> {}
class BlocConsumer<B, T> extends BlocBuilder<B, T> {}

void testWidgets(String name, void Function(WidgetTester) body, {Object skip, Object timeout, Object variant, Object tags});
void blocTest<B, T>(String name,
    {Object setUp, Object build, Object seed, void Function(B) act, void Function(B) verify, Object wait, Object skip,
    Object expect, Object errors, Object tearDown});

extension Lookups on BuildContext {
  R read<R>();
  R watch<R>();
}
