# Checks the shaders that the gles2 tests left in SHADERS against the letter of GLSL ES 1.00, whose
# limits on loops and indexing Mesa does not enforce.
file(GLOB shaders ${SHADERS}/*.frag)
list(LENGTH shaders count)
if(count LESS 100)
  message(FATAL_ERROR "expected the shaders of all device tests, found ${count}")
endif()

execute_process(COMMAND ${VALIDATOR} -c OUTPUT_VARIABLE limits COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "\n([a-z][A-Za-z]+) 1" "\n\\1 0" limits "${limits}")
file(WRITE ${SHADERS}/strict.conf "${limits}")

file(WRITE ${SHADERS}/unbounded.txt
     "#version 100\nuniform int n;\nvoid main() { for (int i = 0; i < n; i++) {} }\n")
execute_process(COMMAND ${VALIDATOR} ${SHADERS}/strict.conf -S frag ${SHADERS}/unbounded.txt
                OUTPUT_VARIABLE log)
if(NOT log MATCHES "limitations")
  message(FATAL_ERROR "the validator is not strict:\n${log}")
endif()

foreach(shader IN LISTS shaders)
  execute_process(COMMAND ${VALIDATOR} ${SHADERS}/strict.conf ${shader} RESULT_VARIABLE status
                  OUTPUT_VARIABLE log)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${log}")
  endif()
endforeach()
file(REMOVE_RECURSE ${SHADERS})
message(STATUS "${count} shaders are strict GLSL ES 1.00")
