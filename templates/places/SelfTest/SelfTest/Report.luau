--!strict
--!nolint DeprecatedApi
-- The results as data, and as one Markdown table to paste into a bug report.

local RunService = game:GetService("RunService")

local Trial = require("./Trial")

export type CheckResult = { Check: Trial.Check, Outcome: Trial.Outcome }
export type Row = { Name: string, Status: string, Detail: string, Findings: { Trial.Finding } }
export type Report = {
	Package: string,
	EngineVersion: string,
	ClientCount: number,
	SelectedCount: number,
	Rows: { Row },
	Text: string,
}

local IS_R_ENGINE = script.Parent:GetAttribute("Engine") == "r-engine"
local STATUSES = { "pass", "FAIL", "noted", "not run" }
if IS_R_ENGINE then
	table.insert(STATUSES, "differs")
end

local function getStatus(result: CheckResult): string
	local difference = if IS_R_ENGINE then result.Check.REngineDifference else nil
	local status, hasDifference = "noted", false
	for _, finding in result.Outcome.Findings do
		if finding.Failed then
			if not (difference and table.find(difference.Labels, finding.Label)) then
				return "FAIL"
			end
			hasDifference = true
		elseif finding.Expected then
			status = "pass"
		end
	end
	return if hasDifference then "differs" elseif result.Outcome.Skipped then "not run" else status
end

local function formatDetail(result: CheckResult, status: string): string
	local parts = {}
	for _, finding in result.Outcome.Findings do
		local expected = if finding.Expected then ` ({finding.Expected})` else ""
		local text = `{finding.Label}: {finding.Measured}{expected}`
		table.insert(parts, if finding.Failed then `**{text}**` else text)
	end
	if result.Outcome.Skipped then
		table.insert(parts, result.Outcome.Skipped)
	end
	local difference = result.Check.REngineDifference
	if difference and status == "differs" then
		table.insert(parts, `known difference of r-engine: {difference.Reason}`)
	end
	return (string.gsub(table.concat(parts, "; "), "[|\r\n]+", " "))
end

-- `version` is deprecated, and the only way that the engine's reference gives to a game's script.
local function getEngineVersion(): string
	local isSuccess, text = pcall(function()
		-- selene: allow(undefined_variable)
		return (version :: any)()
	end)
	return if isSuccess then text else "unknown"
end

local function formatTable(report: Report): string
	local lines, counts = {}, {} :: { [string]: number }
	for _, row in report.Rows do
		counts[row.Status] = (counts[row.Status] or 0) + 1
		table.insert(lines, string.format("| %-7s | %s | %s |", row.Status, row.Name, row.Detail))
	end
	local totals = {}
	for _, status in STATUSES do
		table.insert(totals, `{counts[status] or 0} {status}`)
	end
	local host = if IS_R_ENGINE
		then "emulated by r-engine"
		elseif RunService:IsStudio() then "in Studio"
		else "on a live server"
	return table.concat({
		`Teeter self-test: {table.concat(totals, ", ")}`,
		`Package {report.Package}, engine {report.EngineVersion} {host}, clients: {report.ClientCount}`,
		"",
		"| Result  | Check | Measured (expected) |",
		"|---------|---|---|",
		table.concat(lines, "\n"),
	}, "\n")
end

local Report = {}

--- `selectedCount` is the number of checks that were to run, and so of the rows to expect.
function Report.new(results: { CheckResult }, selectedCount: number, clientCount: number): Report
	local report: Report = {
		Package = tostring(script.Parent:GetAttribute("Package")),
		EngineVersion = getEngineVersion(),
		ClientCount = clientCount,
		SelectedCount = selectedCount,
		Rows = {},
		Text = "",
	}
	for _, result in results do
		local status = getStatus(result)
		table.insert(report.Rows, {
			Name = result.Check.Name,
			Status = status,
			Detail = formatDetail(result, status),
			Findings = result.Outcome.Findings,
		})
	end
	report.Text = formatTable(report)
	return report
end

return table.freeze(Report)
