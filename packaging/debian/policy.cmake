# Run by cpack on the staged files, to have them as Debian's policy asks.

if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()

function(riposte_write_changelog package file)
  string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
  file(WRITE ${file} "${package} (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
                     "  * Riposte ${CPACK_PACKAGE_VERSION}.\n\n"
                     " -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
  execute_process(COMMAND gzip -9n ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(riposte_follow_policy package group)
  set(root ${CPACK_TEMPORARY_DIRECTORY}/${group}/usr)
  if(NOT EXISTS ${root})
    return()
  endif()
  set(documents ${root}/share/doc/${package})
  riposte_write_changelog(${package} ${documents}/changelog)
  file(COPY_FILE ${CPACK_RIPOSTE_SOURCE}/LICENSE ${documents}/copyright)
  set(overrides ${CMAKE_CURRENT_LIST_DIR}/${package}.lintian-overrides)
  if(EXISTS ${overrides})
    configure_file(${overrides} ${root}/share/lintian/overrides/${package} COPYONLY)
  endif()
  if(EXISTS ${root}/share/zsh)
    file(RENAME ${root}/share/zsh/site-functions ${root}/share/zsh/vendor-completions)
  endif()
endfunction()

riposte_follow_policy(riposte headless)
riposte_follow_policy(riposte-tools tools)
riposte_follow_policy(riposte-viewer viewer)
