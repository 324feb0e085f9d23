// What the usual containers do with the values that pass through them.

case class Tuple2[A, B](_1: A, _2: B)
case class Tuple3[A, B, C](_1: A, _2: B, _3: C)
class Class[T]
class DynamicVariable[T](value: T)
class Enum(ordinal: Int)

class Iterable[T](element__ : T) {
  def head: T
  def last: T
  def size: Int
  def length: Int
  def isEmpty: Boolean
  def nonEmpty: Boolean
  def headOption: Option[T]
  def lastOption: Option[T]
  def tail: Seq[T]
  def init: Seq[T]
  def reverse: Seq[T]
  def distinct: Seq[T]
  def sorted: Seq[T]
  def iterator: Iterator[T]
  def toList: List[T]
  def toSeq: Seq[T]
  def toVector: Vector[T]
  def toArray: Array[T]
  def toSet: Set[T]
  def zipWithIndex: Seq[(T, Int)]
  def take(count: Int): Seq[T]
  def drop(count: Int): Seq[T]
  def ++(more: Any): Seq[T]
  def foreach(action: T => Any): Unit
  def filter(test: T => Any): Seq[T]
  def filterNot(test: T => Any): Seq[T]
  def takeWhile(test: T => Any): Seq[T]
  def dropWhile(test: T => Any): Seq[T]
  def sortBy(key: T => Any): Seq[T]
  def sortWith(order: (T, T) => Any): Seq[T]
  def partition(test: T => Any): (Seq[T], Seq[T])
  def find(test: T => Any): Option[T]
  def exists(test: T => Any): Boolean
  def forall(test: T => Any): Boolean
  def count(test: T => Any): Int
  def maxBy(key: T => Any): T
  def minBy(key: T => Any): T
  def reduce(join: (T, T) => T): T
  def mkString(marks: String*): String
  def map[R](change: T => R): Seq[R]
  def flatMap[R](change: T => Iterable[R]): Seq[R]
  def collect[R](change: T => R): Seq[R]
  def collectFirst[R](change: T => R): Option[R]
  def groupBy[K](key: T => K): Map[K, Seq[T]]
  def foldLeft[R](start: R)(join: (R, T) => R): R
  def zip[R](others: Iterable[R]): Seq[(T, R)]
}
class Iterator[T] extends Iterable[T] {
  def next(): T
}
// The sequences are one type here, so that a chain of calls still fits whichever of them a parameter names.
class Seq[T](items: T*) extends Iterable[T] {
  def apply(index: Int): T
}
type List[T] = Seq[T]
type Vector[T] = Seq[T]
type IndexedSeq[T] = Seq[T]
type Array[T] = Seq[T]
type ArrayBuffer[T] = Seq[T]
type ListBuffer[T] = Seq[T]
type Set[T] = Seq[T]
def List[T](items: T*): Seq[T]
def Vector[T](items: T*): Seq[T]
def Array[T](items: T*): Seq[T]
def Set[T](items: T*): Seq[T]

class Map[K, V] extends Iterable[(K, V)] {
  def apply(key: K): V
  def get(key: K): Option[V]
  def getOrElse(key: K, otherwise: Any): V
  def getOrElseUpdate(key: K, otherwise: Any): V
  def keys: Seq[K]
  def values: Seq[V]
}
type HashMap[K, V] = Map[K, V]

class Option[T](value: T) extends Iterable[T] {
  def get: T
  def getOrElse(otherwise: Any): T
  def orElse(other: Any): Option[T]
  def filter(test: T => Any): Option[T]
  def map[R](change: T => R): Option[R]
  def flatMap[R](change: T => Option[R]): Option[R]
  def collect[R](change: T => R): Option[R]
  def fold[R](otherwise: R)(change: T => R): R
}
class Some[T](value: T) extends Option[T]
class Try[T](element__ : T) {
  def get: T
  def getOrElse(otherwise: Any): T
  def toOption: Option[T]
  def map[R](change: T => R): Try[R]
  def flatMap[R](change: T => Try[R]): Try[R]
}
class Either[L, T](key__ : L, element__ : T) {
  def getOrElse(otherwise: Any): T
  def toOption: Option[T]
  def map[R](change: T => R): Either[L, R]
  def flatMap[R](change: T => Either[L, R]): Either[L, R]
  def fold[R](left: L => R, right: T => R): R
}
class Future[T](element__ : T) {
  def foreach(action: T => Any): Unit
  def recover(handle: Any): Future[T]
  def map[R](change: T => R): Future[R]
  def flatMap[R](change: T => Future[R]): Future[R]
}

extension [T](items: Iterable[T]) def asScala: Seq[T]
