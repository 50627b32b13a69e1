// Where coefficients and tables live. Nothing is emitted for a function that is not called.
#pragma once

#include <ulpine/detail/primitives.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

/// A long rare path reads its own copy of the constants. Sharing them, the GPU would hold each in a
/// register all through the usual path.
enum class Path { usual, rare };

/// The values of a generated struct of constants, which the GPU keeps in constant memory.
///
/// They are not `const` there, so that the compiler does not turn them back into literals.
template <class Constants, Path = Path::usual>
ULPINE_INLINE const Constants& stored() {
#ifdef __CUDA_ARCH__
  static __constant__ Constants values{};
#else
  static constexpr Constants values{};
#endif
  return values;
}

/// The same values, in their cheapest form. A double literal costs the GPU two moves each time it
/// is used. A float one is free, but only one to an instruction: take a second from `stored`, which
/// a loop then keeps in a register.
template <class Constants>
ULPINE_INLINE decltype(auto) constants() {
  if constexpr (on_gpu && alignof(Constants) == alignof(float)) {
    return Constants{};
  } else {
    return stored<Constants>();
  }
}

template <class T, int offset>
struct Shifter {
  static constexpr T literal = shifter<T> + offset;
  T value = literal;
};

/// x * factor rounded to an integer, plus `offset`, plus the shifter.
template <int offset = 0, Path path = Path::usual, class V>
ULPINE_INLINE V shifted_product(V x, Real<V> factor) {
  using Sum = Shifter<Real<V>, offset>;
  if constexpr (is_float<V> || offset != 0) {
    return fma(x, V(factor), V(stored<Sum, path>().value));
  } else {
    return fma(x, V(factor), V(Sum::literal));
  }
}

/// A row of a table, aligned so that the GPU reads up to 16 bytes of it at once.
///
/// Tables are in global memory: lanes read different rows, which constant memory would serialize.
template <class T, int size>
struct alignas(size * sizeof(T) < 16 ? size * sizeof(T) : 16) Row {
  T values[size];
};

template <class T, int size>
ULPINE_INLINE Row<T, size> look_up(const Row<T, size>* table, u32 index) {
#ifdef __CUDA_ARCH__
  // One instruction. From `table[index]` the compiler makes three.
  u64 address;
  asm("mad.wide.u32 %0, %1, %2, %3;"
      : "=l"(address)
      : "r"(index), "n"(sizeof(Row<T, size>)), "l"(__cvta_generic_to_global(table)));
  Row<T, size> row;
  load_row(address, row.values);
  return row;
#else
  return table[index];
#endif
}

}  // namespace detail
ULPINE_END_NAMESPACE
