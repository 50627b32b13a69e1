#pragma once

#include <ulpine/compensated.hpp>
#include <ulpine/exp.hpp>
#include <ulpine/products.hpp>
#include <ulpine/signs.hpp>
#include <ulpine/strict.hpp>

#include "operations.hpp"

namespace probe {
namespace {

template <class T>
ULPINE_API void operate_on(const Operands<T>& in, Outcome<T>& out) {
  using S = ulpine::strict<T>;
  const S a = in.a;
  const S b = in.b;
  out.sum = T(a + b);
  out.difference = T(a - b);
  out.product = T(a * b);
  out.quotient = T(a / b);
  out.fused = T(fma(a, b, in.c));
  out.root = T(sqrt(a));
  out.negated = T(-a);
  out.magnitude = T(abs(a));
  out.least = T(min(a, b));
  out.most = T(max(a, b));
  out.line = T(a * b + S(in.c) * in.d + in.e);
  S running = a;
  running += b;
  running -= in.c;
  running *= in.d;
  running /= in.e;
  out.compound = T(running);
  out.regrouped = T((a + b) - a);
  out.exponential = T(exp(a));
  out.comparisons =
      T((a == b) + 2 * (a != b) + 4 * (a < b) + 8 * (a > b) + 16 * (a <= b) + 32 * (a >= b));

  const auto [sum, sum_error] = ulpine::two_sum(in.a, in.b);
  out.two_sum[0] = sum;
  out.two_sum[1] = sum_error;
  const auto [product, product_error] = ulpine::two_product(in.a, in.b);
  out.two_product[0] = product;
  out.two_product[1] = product_error;
  out.sum_of_products = ulpine::sum_of_products(in.a, in.b, in.c, in.d);
  out.difference_of_products = T(ulpine::difference_of_products(a, b, in.c, in.d));

  ulpine::compensated_sum<T> first;
  ulpine::compensated_sum<T> second;
  ((first += in.a) += b) += in.c;
  ((second += in.d) += in.e) -= -S(in.f);
  out.compensated = (first += second).value();

  out.linear_sign = T(ulpine::linear_sign(in.a, in.b, in.c, in.d, in.e));
  out.orientation = T(ulpine::orient2d(in.a, in.b, in.c, in.d, in.e, in.f));
}

}  // namespace
}  // namespace probe
