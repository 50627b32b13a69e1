// One line for each rule, which NAME.cpp defines.
ULPINE_RULE(fp64_literal)
ULPINE_RULE(fp64_function)
ULPINE_RULE(fp64_integer_argument)
ULPINE_RULE(fp64_variable)
ULPINE_RULE(fp64_varargs)
ULPINE_RULE(fp64_unexplained)
ULPINE_RULE(pow_replaceable)
ULPINE_RULE(trig_slow_path)
