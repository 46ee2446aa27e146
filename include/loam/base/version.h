#ifndef LOAM_BASE_VERSION_H
#define LOAM_BASE_VERSION_H

#define LOAM_VERSION "0.1.0"

#endif
