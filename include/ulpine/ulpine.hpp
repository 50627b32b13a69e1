// The whole library, but for the array forms of <ulpine/array.hpp>. Each function also has a header
// of its own.
#pragma once

#include <ulpine/acos.hpp>
#include <ulpine/asin.hpp>
#include <ulpine/atan.hpp>
#include <ulpine/atan2.hpp>
#include <ulpine/cbrt.hpp>
#include <ulpine/compensated.hpp>
#include <ulpine/cos.hpp>
#include <ulpine/cospi.hpp>
#include <ulpine/div.hpp>
#include <ulpine/erf.hpp>
#include <ulpine/erfc.hpp>
#include <ulpine/exp.hpp>
#include <ulpine/exp10.hpp>
#include <ulpine/exp2.hpp>
#include <ulpine/expm1.hpp>
#include <ulpine/hypot.hpp>
#include <ulpine/log.hpp>
#include <ulpine/log10.hpp>
#include <ulpine/log1p.hpp>
#include <ulpine/log2.hpp>
#include <ulpine/pow.hpp>
#include <ulpine/pown.hpp>
#include <ulpine/products.hpp>
#include <ulpine/rcbrt.hpp>
#include <ulpine/rsqrt.hpp>
#include <ulpine/signs.hpp>
#include <ulpine/sin.hpp>
#include <ulpine/sincos.hpp>
#include <ulpine/sinpi.hpp>
#include <ulpine/sqrt.hpp>
#include <ulpine/strict.hpp>
#include <ulpine/subnormals.hpp>
#include <ulpine/tan.hpp>
#include <ulpine/tanh.hpp>
