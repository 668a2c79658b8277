# Each example checks its own answer, and so is a test too.
file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS examples)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  gpgpu_configure(${name})
  target_link_libraries(${name} PRIVATE gpgpu::io)
  add_test(NAME example/${name} COMMAND ${name})
endforeach()
