# The version is a digest of the sources, so the runner can tell exactly whether a binary is the one it was made with.
# It is the start of the SHA-256 of what sha256sum prints for the files, which is also what ../package writes.
file(GLOB_RECURSE DB_VERSIONED RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS include/*.h src/*.c src/*.h)
list(SORT DB_VERSIONED)
set(DB_LISTING "")
foreach(name IN LISTS DB_VERSIONED)
    file(SHA256 "${PROJECT_SOURCE_DIR}/${name}" digest)
    string(APPEND DB_LISTING "${digest}  ${name}\n")
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${DB_VERSIONED})
string(SHA256 DB_VERSION "${DB_LISTING}")
string(SUBSTRING "${DB_VERSION}" 0 12 DB_VERSION)
