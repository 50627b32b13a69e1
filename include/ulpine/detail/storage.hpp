// Where coefficients and tables live. Nothing is emitted for a function that is not called.
#pragma once

#include <ulpine/detail/primitives.hpp>

ULPINE_BEGIN_NAMESPACE
namespace detail {

/// The values of a generated struct of constants.
///
/// On the GPU a float is free as a literal. A double costs two moves each time it is used, unless
/// it comes from constant memory, and it is not `const` there so that it stays there.
template <class Constants>
ULPINE_INLINE decltype(auto) constants() {
#ifdef __CUDA_ARCH__
  if constexpr (alignof(Constants) == alignof(float)) {
    return Constants{};
  } else {
    static __constant__ Constants values{};
    return static_cast<const Constants&>(values);
  }
#else
  static constexpr Constants values{};
  return static_cast<const Constants&>(values);
#endif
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
  return table[index];
}

}  // namespace detail
ULPINE_END_NAMESPACE
