"""Random programs that mix floats, integers, constants, macros, templates and namespaces.

Each case is a namespace with a function `run`, which a kernel and the host both call. Many cases
share one file, because starting nvcc costs far more than a case does.
"""

import random
from collections.abc import Callable

ORDINARY = ["0.1", "0.3", "0.5", "2.0", "1.7", "0.299", "3.0", "12.92", "1e-3", "255.0", "M_PI"]
AWKWARD = [
    "0.99999999",
    "1.00000001",
    "(1.0 - 0.99999999)",
    "(1.0 - 0.9999)",
    "(1e-25 * 1e-25 * 1e30 * 1e20)",
    "(1e25 * 1e25 / 1e49)",
    "(1.0 / 3)",
]
FLOATS = ["v.x", "v.y", "v.z"]
INTEGERS = ["v.small", "(v.wide % 7)", "(v.wide & 15)", "v.wide", "3"]

HEAD = """#include <algorithm>
#include <cmath>
#include <cstdio>
#define HD __host__ __device__
struct In { float x, y, z; double d; int wide; unsigned char small; };
struct Out { float f; double d; long long n; };
template <class T> struct Pair { T v[2]; HD const T& operator[](int i) const { return v[i]; } };
"""

# Each row of inputs is followed by eight in which one float is moved by a rounding error.
MAIN = """
int main() {
  const In rows[] = {{1.25f, 0.7f, 2.9f, 0.37, 100000001, 3},
                     {0.49999997f, 3.3f, 0.4f, 2.1, 17, 200},
                     {-2.0f, 1.1f, 0.6f, -1.3, 16777217, 1},
                     {3.7f, -0.8f, 1.6f, 5.5, -40, 9}};
  for (const auto& each : cases) {
    for (const In& row : rows) {
      for (int nudge = 0; nudge < 9; ++nudge) {
        In in = row;
        Out out = {1, 1, 1000000000001};
        float* floats[] = {&in.x, &in.y, &in.z, &out.f};
        if (nudge > 0) *floats[nudge % 4] *= nudge > 4 ? 1.0000003f : 0.9999997f;
        each(in, out);
        std::printf("%a %a %lld ", out.f, out.d, out.n);
      }
    }
    std::printf("\\n");
  }
}
"""
RUNS_PER_ROW = 9


class Case:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.name = f"case{seed}"
        self.declarations: list[str] = []

    def constant(self) -> str:
        return self.random.choice(AWKWARD if self.random.random() < 0.1 else ORDINARY)

    def expression(self, depth: int, leaves: list[str], integers: list[str]) -> str:
        pick = self.random.choice
        if depth == 0:
            return pick(leaves)
        a = self.expression(depth - 1, leaves, integers)
        b = self.expression(self.random.randrange(depth), leaves, integers)
        c = self.constant()
        if self.random.random() < 0.8:
            return pick(
                [
                    f"{a} * {c}",
                    f"({c} * {a} + {b})",
                    f"({a} - {c}) * {b}",
                    f"({a} + {b}) * {c}",
                    f"({a} * {c} + {pick(integers)})",
                    f"({a} < {c} ? {b} * {self.constant()} : {c})",
                    f"fmax({a} * {c}, {self.constant()})",
                ]
            )
        return pick(
            [
                f"({a} / {c})",
                f"sqrt(fabs({a}) * {c})",
                f"exp({pick(leaves)} * 0.3)",
                f"log(1.0 + exp((double){pick(leaves)} * 40))",
                f"powf({pick(leaves)}, {pick(['2', '3', '-1', '0.5f'])})",
                f"pow({pick(leaves)}, 2)",
                f"floor(0.5 + {pick(leaves)})",
                f"(({pick(leaves)} + 6755399441055744.0) - 6755399441055744.0)",
                f"({a} * 1e-30 * 1e-30 * 1e30 * 1e30)",
                f"({pick(leaves)} * 0.1 + {pick(integers)} - {pick(integers)})",
            ]
        )

    def value(self, *leaves: str) -> str:
        depth = self.random.choice([1, 1, 2, 2, 3])
        return self.expression(depth, list(leaves) or FLOATS, ["3", "7"] if leaves else INTEGERS)

    def other_use(self, call: Callable[[str], str]) -> str:
        """Half of the time, a use with doubles or integers that only the host compiles."""
        use = self.random.choice(
            ["", "", f"o.d = {call('v.d')};", f"o.n = {call('v.wide / 100')};"]
        )
        return use and f"\n#ifndef __CUDA_ARCH__\n  {use}\n#endif\n"

    def plain(self) -> str:
        store = self.random.choice(["o.f =", "o.f =", "o.f =", "o.f *=", "o.f -="])
        return f"{store} {self.value()};"

    def to_integer(self) -> str:
        value = f"{self.random.choice(FLOATS)} * {self.random.choice([*ORDINARY, '1e9'])}"
        return self.random.choice(
            [
                f"o.n += {value};",
                f"o.n = int(v.wide + fmin({value}, 1e6));",
                f"o.n = llround({value});",
            ]
        )

    def to_integer_later(self) -> str:
        return f"const float t = v.x * {self.random.choice(ORDINARY)};\n  o.n = t * 1000000;"

    def macro_constant(self) -> str:
        name = self.name.upper()
        self.declarations.append(f"#define {name} {self.constant()}")
        use = self.other_use(lambda x: f"{x} * {name}")
        return f"o.f = {self.value(*FLOATS)} * {name};{use}"

    def macro_argument(self) -> str:
        name = self.name.upper()
        second = self.random.choice(["o.f += v.y * k", "o.d *= k", "o.n *= k"])
        self.declarations.append(f"#define {name}(k) o.f = v.x * k; {second}")
        return f"{name}({self.random.choice(ORDINARY)});"

    def macro_function(self) -> str:
        name = self.name.upper()
        self.declarations.append(f"#define {name}(t) ((t) * {self.random.choice(ORDINARY)} + 0.7)")
        return f"o.f = {name}(v.x);{self.other_use(lambda x: f'{name}({x})')}"

    def template(self) -> str:
        body = f"t * {self.constant()} + {self.random.choice(ORDINARY)}"
        self.declarations.append(f"template <class T> HD T f(T t) {{ return {body}; }}")
        return f"o.f = f(v.x);{self.other_use(lambda x: f'f({x})')}"

    def generic_lambda(self) -> str:
        body = f"t * {self.constant()}"
        use = self.other_use(lambda x: f"f({x})")
        return f"auto f = [](auto t) {{ return {body}; }};\n  o.f = f(v.x) + v.y;{use}"

    def deduced(self) -> str:
        return f"auto t = {self.value()};\n  o.f = {self.value('t', 'v.y')};"

    def subscript(self) -> str:
        return f"const Pair<float> p = {{{{v.x, v.y}}}};\n  o.f = {self.value('p[0]', 'p[1]')};"

    def overloads(self) -> str:
        self.declarations.append("HD inline float g(float t) { return t + 1; }")
        if self.random.random() < 0.6:
            self.declarations.append("HD inline float g(double t) { return float(t) - 1; }")
        return f"o.f = g({self.value()});"

    def own_function(self) -> str:
        declaration, call = self.random.choice(
            [
                ("float pow(float a, float b) { return a * b; }", "pow(v.x, 2.0f) + powf(v.y, 2)"),
                ("float exp10(float t) { return std::pow(10.0f, t); }", "exp10(v.x)"),
                ("float sqrt(float t) { return t; }", "sqrt(v.y) + std::pow(v.z, 0.5f)"),
                ("float exp(float t) { return 1 + t; } using ::std::exp2;", "exp(v.x * 0.1)"),
            ]
        )
        self.declarations.append(f"HD inline {declaration}")
        return f"o.f = {call};"

    def text(self) -> str:
        kinds = [
            *[self.plain] * 5,
            self.to_integer,
            self.to_integer_later,
            self.macro_constant,
            self.macro_argument,
            self.macro_function,
            self.template,
            self.generic_lambda,
            self.deduced,
            self.subscript,
            self.overloads,
            self.own_function,
        ]
        body = self.random.choice(kinds)()
        return "\n".join(
            [
                f"namespace {self.name} {{",
                *self.declarations,
                f"HD inline void run(const In& v, Out& o) {{\n  {body}\n}}",
                "__global__ void kernel(const In* v, Out* o) { run(*v, *o); }",
                "}\n",
            ]
        )


def program(seeds: range) -> str:
    table = ", ".join(f"case{seed}::run" for seed in seeds)
    cases = "".join(Case(seed).text() for seed in seeds)
    return f"{HEAD}{cases}void (*const cases[])(const In&, Out&) = {{{table}}};{MAIN}"


def cases_in(text: str) -> list[str]:
    return ["namespace " + part.split("__global__")[0] for part in text.split("namespace ")[1:]]
