-- Server: starts the manual's scripts and the examples, unchanged, as a user would.

local LogService = game:GetService("LogService")
local ServerScriptService = game:GetService("ServerScriptService")
local ServerStorage = game:GetService("ServerStorage")

local Scripts = {}

-- Starts the `index`-th Luau block of `page`, a key of PAGES in place.py, and returns the Script.
function Scripts.startManualScript(page, index)
	local script = ServerStorage.Manual[page][tostring(index)]:Clone()
	script.Parent = ServerScriptService
	return script
end

-- Returns a copy of the script in `directory` that has `name` and `className`.
function Scripts.cloneScript(directory, name, className)
	for _, script in directory:GetChildren() do
		if script.Name == name and script.ClassName == className then
			return script:Clone()
		end
	end
	error(`{directory:GetFullName()} has no {className} named {name}`, 2)
end

-- Returns an array to which each later `print` on this peer is appended.
function Scripts.captureOutput()
	local lines = {}
	LogService.MessageOut:Connect(function(message)
		table.insert(lines, message)
	end)
	return lines
end

return Scripts
