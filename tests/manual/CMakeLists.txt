# The fenced blocks of README.md and docs/ are tests. They need a window, so GLFW.
if(GPGPU_GLES_ONLY)
  return()
endif()
find_package(OpenGL REQUIRED)
find_package(glfw3 REQUIRED)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
file(GLOB pages CONFIGURE_DEPENDS ${here}/../../README.md ${here}/../../docs/*.md)
add_custom_command(OUTPUT blocks.cpp COMMAND ${here}/extract blocks.cpp DEPENDS extract pages.sh ${pages})
add_executable(manual_snippets snippets.cpp ${CMAKE_CURRENT_BINARY_DIR}/blocks.cpp)
gpgpu_configure(manual_snippets)
target_include_directories(manual_snippets PRIVATE ${here})
target_link_libraries(manual_snippets PRIVATE gpgpu::inspect glfw OpenGL::GL)
target_compile_options(manual_snippets PRIVATE -O0)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/blocks.cpp PROPERTIES
                            COMPILE_OPTIONS "-Wno-unused-variable;-Wno-shadow")

set(run ${GPGPU_XVFB} -a -s "-screen 0 1000x950x24 -noreset" ${here}/run $<TARGET_FILE:gpgpu_program>)
set(mpi "")
if(TARGET 15_heat_over_ranks)
  set(mpi ${MPIEXEC_EXECUTABLE} $<TARGET_FILE:15_heat_over_ranks>)
endif()
add_test(NAME manual/snippets COMMAND ${run} snippets $<TARGET_FILE:manual_snippets>)
add_test(NAME manual/commands COMMAND ${run} commands ${mpi})
add_test(NAME manual/quotations COMMAND ${here}/quotations)
set_tests_properties(manual/snippets manual/commands PROPERTIES RESOURCE_LOCK xvfb
                     ENVIRONMENT "${gpgpu_mpi_environment}")
