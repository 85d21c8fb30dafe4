// Package grid holds the values that the rest of gridstamp passes around:
// boards of colours, stamps, grids of costs, and the sources that deliver a
// large board or grid a few rows at a time.
//
// Rows and columns count from 0, from the top left.
package grid
