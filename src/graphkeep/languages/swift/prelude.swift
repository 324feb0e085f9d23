// What the standard containers do with the values that pass through them.
class Sequence<Element> {
    var element__: Element
    var first: Element
    var last: Element
    var lazy: Array<Element>
    func forEach(_ body: (Element) -> Void) {}
    func map<T>(_ transform: (Element) -> T) -> Array<T> {}
    func compactMap<T>(_ transform: (Element) -> T) -> Array<T> {}
    func flatMap<T>(_ transform: (Element) -> Array<T>) -> Array<T> {}
    func filter(_ test: (Element) -> Bool) -> Array<Element> {}
    func first(where test: (Element) -> Bool) -> Element {}
    func last(where test: (Element) -> Bool) -> Element {}
    func contains(where test: (Element) -> Bool) -> Bool {}
    func firstIndex(where test: (Element) -> Bool) -> Bool {}
    func removeAll(where test: (Element) -> Bool) -> Bool {}
    func allSatisfy(_ test: (Element) -> Bool) -> Bool {}
    func sorted(by order: (Element, Element) -> Bool = nil) -> Array<Element> {}
    func sort(by order: (Element, Element) -> Bool = nil) -> Array<Element> {}
    func min(by order: (Element, Element) -> Bool = nil) -> Element {}
    func max(by order: (Element, Element) -> Bool = nil) -> Element {}
    func reversed(_ count: Int = 1) -> Array<Element> {}
    func shuffled(_ count: Int = 1) -> Array<Element> {}
    func dropFirst(_ count: Int = 1) -> Array<Element> {}
    func dropLast(_ count: Int = 1) -> Array<Element> {}
    func prefix(_ count: Int = 1) -> Array<Element> {}
    func suffix(_ count: Int = 1) -> Array<Element> {}
    func removeFirst() -> Element {}
    func removeLast() -> Element {}
    func popLast() -> Element {}
    func randomElement() -> Element {}
    func remove(at index: Int) -> Element {}
    func append(_ item: Element) {}
    func reduce<T>(_ start: T, _ step: (T, Element) -> T) -> T {}
    func reduce<T>(into start: T, _ step: (T, Element) -> Void) -> T {}
    func enumerated() -> Array<(offset: Int, element: Element)> {}
}

class Collection<Element>: Sequence<Element> { var item__: Element }
class Array<Element>: Collection<Element> {}
class Set<Element>: Collection<Element> {}
class AsyncStream<Element>: Sequence<Element> {}

class Dictionary<Key, Value>: Collection<(key: Key, value: Value)> {
    var item__: Value
    var keys: Array<Key>
    var values: Array<Value>
    func removeValue(forKey key: Key) -> Value {}
    func mapValues<T>(_ transform: (Value) -> T) -> Dictionary<Key, T> {}
}

enum Result<Success, Failure> {
    case success(Success)
    case failure(Failure)
    func get() -> Success {}
    func map<T>(_ transform: (Success) -> T) -> Result<T, Failure> {}
}

func zip<A, B>(_ first: Array<A>, _ second: Array<B>) -> Array<(A, B)> {}
func ForEach<T>(_ data: Array<T>, id: Any = nil, content: (T) -> Void) -> View {}
func List<T>(_ data: Array<T>, id: Any = nil, rowContent: (T) -> Void) -> View {}
func XCTUnwrap<T>(_ value: T) -> T {}
