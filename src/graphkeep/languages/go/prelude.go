// What the built-in containers do with the values that pass through them.
package prelude

type slice__[T any] struct {
	key__             int
	element__, item__ T
}

type map__[K, V any] struct {
	key__             K
	element__, item__ V
}

type chan__[T any] struct {
	key__, element__ T
}

func append[S any](items S, more ...any) S
