#include <cstdio>
#include <ulpine/ulpine.hpp>

int main(int argc, char**) { std::printf("%g\n", ulpine::log2(1024.0 * argc)); }
