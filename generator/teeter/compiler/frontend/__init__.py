"""Type-checks Python syntax trees and builds the IR."""
