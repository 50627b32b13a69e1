// libFuzzer's own changes to an input mostly break its outer form, so that little of a parser runs.
#pragma once

#include <cstdint>
#include <random>
#include <string>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

namespace ulpine::fuzz {

using Random = std::minstd_rand;

/// Removes, repeats or replaces a word, a field or a line.
void change_words(std::string& text, Random& random);

/// Changes a few bytes and moves none, so that offsets stay true.
void change_in_place(std::string& bytes, Random& random);

}  // namespace ulpine::fuzz
