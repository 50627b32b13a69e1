// The catalogue: one row per function, tier and type. Whoever includes it defines
//
//   ULPINE_ROW(id, signature, ulpine's call, CUDA's, CUDA's intrinsic, the host libm's, facts...)
//
// Calls are expressions in `x` and `y`, or `none`. The facts are members of `Facts` in row.hpp.
// A row with no CUDA call is verified but not benchmarked. After adding a row, run
// scripts/update-digests.

ULPINE_ROW(log_f32, float(float), ulpine::log(x), logf(x), __logf(x), logf(x),
           .name = "log", .references = {{mpfr_log, ::log}},
           .boundaries = {sqrt2 / 2, sqrt2})
ULPINE_ROW(log_f64, double(double), ulpine::log(x), log(x), none, log(x),
           .name = "log", .references = {{mpfr_log, ::log}},
           .boundaries = {sqrt2 / 2, sqrt2})

ULPINE_ROW(exp_f32, float(float), ulpine::exp(x), expf(x), __expf(x), expf(x),
           .name = "exp", .references = {{mpfr_exp, ::exp}},
           .boundaries = {126 * ln2, 128 * ln2, 149 * ln2, 150 * ln2}, .reduction_step = ln2 / 2)
ULPINE_ROW(exp_f64, double(double), ulpine::exp(x), exp(x), none, exp(x),
           .name = "exp", .references = {{mpfr_exp, ::exp}},
           .boundaries = {1022 * ln2, 1024 * ln2, 1074 * ln2, 1075 * ln2},
           .reduction_step = ln2 / 256)

ULPINE_ROW(pow_f32, float(float, float), ulpine::pow(x, y), powf(x, y), __powf(x, y), powf(x, y),
           .name = "pow", .references = {{mpfr_pow, ::pow}},
           .boundaries = {sqrt2 / 2, sqrt2, 0x1p23, 0x1p24, 0x1p31}, .is_power = true)
ULPINE_ROW(pow_f64, double(double, double), ulpine::pow(x, y), pow(x, y), none, pow(x, y),
           .name = "pow", .references = {{mpfr_pow, ::pow}},
           .boundaries = {sqrt2 / 2, sqrt2, 0x1p52, 0x1p53, 0x1p63}, .is_power = true)

// With an int exponent, C++ widens a float base and computes the power in double.
ULPINE_ROW(pown_f32, float(float, int), ulpine::pown(x, y), float(pow(x, y)), none, float(pow(x, y)),
           .name = "pown", .references = {{mpfr_pow, quick_pown}}, .usual_y = {7, 7},
           .is_power = true, .register_limit = 24)
ULPINE_ROW(pown_f64, double(double, int), ulpine::pown(x, y), pow(x, y), none, pow(x, y),
           .name = "pown", .references = {{mpfr_pow, quick_pown}}, .usual_y = {7, 7},
           .is_power = true, .register_limit = 24)

ULPINE_ROW(pown_3_f32, float(float), ulpine::pown<3>(x), powf(x, 3.0f), __powf(x, 3.0f), powf(x, 3.0f),
           .name = "pown<3>", .references = {{mpfr_pow, quick_pown}},
           .is_power = true, .fixed_y = 3, .register_limit = 16)
ULPINE_ROW(pown_3_f64, double(double), ulpine::pown<3>(x), pow(x, 3.0), none, pow(x, 3.0),
           .name = "pown<3>", .references = {{mpfr_pow, quick_pown}},
           .is_power = true, .fixed_y = 3, .register_limit = 16)

#define ULPINE_POWN_ROW(id, signature, n)                              \
  ULPINE_ROW(id, signature, ulpine::pown<n>(x), none, none, none,      \
             .name = "pown<" #n ">", .references = {{mpfr_pow, quick_pown}}, \
             .is_power = true, .fixed_y = (n))
ULPINE_POWN_ROW(pown_2_f32, float(float), 2)
ULPINE_POWN_ROW(pown_2_f64, double(double), 2)
ULPINE_POWN_ROW(pown_10_f32, float(float), 10)
ULPINE_POWN_ROW(pown_10_f64, double(double), 10)
ULPINE_POWN_ROW(pown_1001_f32, float(float), 1001)
ULPINE_POWN_ROW(pown_1001_f64, double(double), 1001)
ULPINE_POWN_ROW(pown_minus_1_f32, float(float), -1)
ULPINE_POWN_ROW(pown_minus_1_f64, double(double), -1)
ULPINE_POWN_ROW(pown_minus_6_f32, float(float), -6)
ULPINE_POWN_ROW(pown_minus_6_f64, double(double), -6)
#undef ULPINE_POWN_ROW

ULPINE_ROW(sin_f32, float(float), ulpine::sin(x), sinf(x), __sinf(x), sinf(x),
           .name = "sin", .references = {{mpfr_sin, quick_sin}}, .reduction_step = pi / 4)
ULPINE_ROW(sin_f64, double(double), ulpine::sin(x), sin(x), none, sin(x),
           .name = "sin", .references = {{mpfr_sin, quick_sin}}, .reduction_step = pi / 4)

ULPINE_ROW(cos_f32, float(float), ulpine::cos(x), cosf(x), __cosf(x), cosf(x),
           .name = "cos", .references = {{mpfr_cos, quick_cos}}, .reduction_step = pi / 4)
ULPINE_ROW(cos_f64, double(double), ulpine::cos(x), cos(x), none, cos(x),
           .name = "cos", .references = {{mpfr_cos, quick_cos}}, .reduction_step = pi / 4)

ULPINE_ROW(sincos_f32, float(float), ulpine::sincos(x), sincosf(x), __sincosf(x), sincosf(x),
           .name = "sincos", .references = {{mpfr_sin, quick_sin}, {mpfr_cos, quick_cos}},
           .reduction_step = pi / 4)
ULPINE_ROW(sincos_f64, double(double), ulpine::sincos(x), sincos(x), none, sincos(x),
           .name = "sincos", .references = {{mpfr_sin, quick_sin}, {mpfr_cos, quick_cos}},
           .reduction_step = pi / 4)
