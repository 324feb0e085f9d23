// What the standard containers and smart pointers do with the values that pass through them.
template <class T> struct array__ { T element__, item__, pointee__; };

namespace std {
template <class A, class B> struct pair { A first; B second; };
template <class T> struct iterator__ { T pointee__; };
template <class T> struct range__ {
  T element__;
  iterator__<T> begin() {} iterator__<T> end() {} iterator__<T> rbegin() {} iterator__<T> cbegin() {}
  iterator__<T> find(...) {} iterator__<T> lower_bound(...) {} iterator__<T> upper_bound(...) {}
  iterator__<T> erase(...) {}
};
template <class T> struct vector : range__<T> {
  T item__;
  T front() {} T back() {} T top() {} T at(...) {} T data() {} T emplace_back(...) {}
};
template <class T> using array = vector<T>;
template <class T> using deque = vector<T>;
template <class T> using list = vector<T>;
template <class T> using forward_list = vector<T>;
template <class T> using span = vector<T>;
template <class T> using queue = vector<T>;
template <class T> using stack = vector<T>;
template <class T> using priority_queue = vector<T>;
template <class T> using initializer_list = vector<T>;
template <class T> using set = vector<T>;
template <class T> using multiset = vector<T>;
template <class T> using unordered_set = vector<T>;

template <class K, class V> struct map : range__<pair<K, V>> { V item__; V at(...) {} };
template <class K, class V> using multimap = map<K, V>;
template <class K, class V> using unordered_map = map<K, V>;

template <class T> struct unique_ptr { T pointee__, item__; T get() {} T release() {} };
template <class T> using shared_ptr = unique_ptr<T>;
template <class T> struct weak_ptr { unique_ptr<T> lock() {} };
template <class T> struct optional { T pointee__; T value() {} T value_or(...) {} };
template <class T> struct atomic { T load(...) {} T exchange(...) {} };
template <class T> struct future { T get() {} };
template <class T> using reference_wrapper = future<T>;

template <class T> T move(T value) {}
template <class T> T forward(T value) {}
template <class T> T ref(T value) {}
template <class T> T find(T first, ...) {}
template <class T> T find_if(T first, ...) {}
template <class T> unique_ptr<T> static_pointer_cast(...) {}
template <class T> unique_ptr<T> dynamic_pointer_cast(...) {}
}

// Foundation's. A method here is known by its selector's first word.
template <class T> struct NSArray {
  T element__, item__;
  T firstObject() {} T lastObject() {} T objectAtIndex(...) {} T anyObject() {} NSArray<T> allObjects() {}
};
template <class T> struct NSMutableArray : NSArray<T> {};
template <class T> using NSSet = NSArray<T>;
template <class T> using NSMutableSet = NSArray<T>;
template <class K, class V> struct NSDictionary {
  K element__;
  V item__;
  V objectForKey(...) {} NSArray<V> allValues() {} NSArray<K> allKeys() {}
};
template <class K, class V> struct NSMutableDictionary : NSDictionary<K, V> {};
template <class K, class V> using NSMapTable = NSDictionary<K, V>;
