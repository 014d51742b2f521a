# What is installed beside the three binaries, and the Debian package. No file names the prefix, so it can be moved.
install(FILES glreel.bash DESTINATION share/bash-completion/completions RENAME glreel)
install(FILES glreel.zsh DESTINATION share/zsh/site-functions RENAME _glreel)
install(FILES glreel.fish DESTINATION share/fish/vendor_completions.d)
install(FILES glreel.desktop DESTINATION share/applications)
install(FILES glreel.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES glreel.xml DESTINATION share/mime/packages)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION share/doc/glreel)
install(DIRECTORY ../docs DESTINATION share/doc/glreel)
install(FILES ../schema/trace.fbs ../schema/events.xml DESTINATION share/doc/glreel/schema)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The glreel developers <glreel@glreel.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "recorder, replayer and inspector for OpenGL programs")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "glreel records an unmodified OpenGL or OpenGL ES program, replays it, and
names the cause when something is drawn in the wrong order, flickers or is
missing. In its inspector, a click on a pixel leads to the line that drew it.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What no binary links: Dear ImGui opens libGL, that and libEGL open a driver, the inspector asks for a font, and GLFW
# opens X11's extensions.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libgl1, libglx-mesa0 | libglx-vendor, libegl-mesa0 | libegl-vendor, libgl1-mesa-dri, fonts-dejavu-core, \
libxcursor1, libxi6, libxinerama1, libxrandr2")
# For glreel import.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "apitrace, xvfb, xauth")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_SOURCE_DIR}/debian/triggers")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_SOURCE_DIR}/debian/conventions.cmake")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
