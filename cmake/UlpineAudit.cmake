# ulpine_audit(TARGET [ALL] [OPTIONS option...])
#
# Adds the target TARGET_audit, which builds TARGET and runs `ulpine audit` on the result, so that
# it sees the code that the build's own flags gave. It fails if there are warnings. ALL makes it
# part of the default build. OPTIONS go to `ulpine audit`, which runs in the current source folder.
function(ulpine_audit target)
  cmake_parse_arguments(PARSE_ARGV 1 audit ALL "" OPTIONS)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "ulpine_audit: ${target} is not a target. Call it after add_library or "
                        "add_executable.")
  endif()
  if(DEFINED audit_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "ulpine_audit: unknown arguments: ${audit_UNPARSED_ARGUMENTS}. Put the "
                        "command's options after OPTIONS.")
  endif()

  get_target_property(type ${target} TYPE)
  if(type STREQUAL "OBJECT_LIBRARY")
    set(inputs $<TARGET_OBJECTS:${target}>)
  elseif(type MATCHES "INTERFACE_LIBRARY|UTILITY")
    message(FATAL_ERROR "ulpine_audit: ${target} compiles nothing. Name a target that uses it.")
  else()
    set(inputs $<TARGET_FILE:${target}>)
  endif()

  if(TARGET ulpine::tool)
    set(program $<TARGET_FILE:ulpine::tool>)
  else()
    find_program(ULPINE_PROGRAM ulpine)
    if(NOT ULPINE_PROGRAM)
      message(FATAL_ERROR "ulpine_audit: the ulpine command was not found. Put it on PATH, or name "
                          "it with -DULPINE_PROGRAM.")
    endif()
    set(program ${ULPINE_PROGRAM})
  endif()

  # Findings need line information. Unlike -G, it leaves the optimizer on.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-lineinfo>)
  set(all "")
  if(audit_ALL)
    set(all ALL)
  endif()
  add_custom_target(${target}_audit ${all}
    COMMAND ${program} audit "${inputs}" ${audit_OPTIONS}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Auditing ${target}"
    COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)
  add_dependencies(${target}_audit ${target})
endfunction()
