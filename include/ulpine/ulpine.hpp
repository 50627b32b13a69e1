// The whole library. Each function also has a header of its own.
#pragma once

#include <ulpine/cos.hpp>
#include <ulpine/exp.hpp>
#include <ulpine/exp10.hpp>
#include <ulpine/exp2.hpp>
#include <ulpine/log.hpp>
#include <ulpine/log10.hpp>
#include <ulpine/log2.hpp>
#include <ulpine/pow.hpp>
#include <ulpine/pown.hpp>
#include <ulpine/sin.hpp>
#include <ulpine/sincos.hpp>
