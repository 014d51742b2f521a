# CPack runs this on the installed files, to arrange them as Debian expects.
set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
set(doc "${share}/doc/glreel")

file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")

file(READ "${doc}/LICENSE" licence)
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
foreach(name copyright changelog)
  configure_file("${CMAKE_CURRENT_LIST_DIR}/${name}.in" "${doc}/${name}" @ONLY)
endforeach()
# The binaries hold code of these.
foreach(package libimgui-dev libflatbuffers-dev libfmt-dev libcli11-dev libglm-dev nlohmann-json3-dev libcereal-dev
                libxxhash-dev python3-glad)
  if(EXISTS "/usr/share/doc/${package}/copyright")
    configure_file("/usr/share/doc/${package}/copyright" "${doc}/notices/${package}" COPYONLY)
  endif()
endforeach()

configure_file("${CMAKE_CURRENT_LIST_DIR}/lintian-overrides" "${share}/lintian/overrides/glreel" COPYONLY)
execute_process(COMMAND gzip -9n "${share}/man/man1/glreel.1" "${doc}/changelog" COMMAND_ERROR_IS_FATAL ANY)
# Whatever the umask.
execute_process(COMMAND chmod -R u=rwX,go=rX "${CPACK_TEMPORARY_DIRECTORY}" COMMAND_ERROR_IS_FATAL ANY)
