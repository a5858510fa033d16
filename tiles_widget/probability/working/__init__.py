"""How an answer is reached: its reasons, trees and tables."""
