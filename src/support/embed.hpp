#pragma once

/// Builds the file at `path` into the program, between `name_begin` and `name_end`. The build must
/// list the file in the source's OBJECT_DEPENDS.
#define ULPINE_EMBED(name, path)                                             \
  asm(".pushsection .rodata\n" #name "_begin:\n.incbin \"" path "\"\n" #name \
      "_end:\n"                                                              \
      ".popsection");                                                        \
  extern "C" [[gnu::visibility("hidden")]] const char name##_begin[], name##_end[]
