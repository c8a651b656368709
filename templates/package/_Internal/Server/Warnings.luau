--!strict
-- Prints each warning once on this peer.

local printed: { [string]: boolean } = {}

local Warnings = {}

--- Prints `message`, unless a warning with the same `key` has been printed. `key` defaults to it.
function Warnings.printOnce(message: string, key: string?)
	if not printed[key or message] then
		printed[key or message] = true
		warn(`Teeter: {message}.`)
	end
end

--- Prints why `model` cannot react as it should, for the first character with that `reason`.
function Warnings.once(model: Model, reason: string)
	if not printed[reason] then
		local message = `{model:GetFullName()} {reason}. Others like it are not reported`
		Warnings.printOnce(message, reason)
	end
end

return table.freeze(Warnings)
